"""Walks through every screen, with the longest names that the server allows.

Each brings screens up on *player*'s page, and yields their names while they show.
"""

from playwright.sync_api import expect

from .player import in_turn_order, start_in_room

LONG_NAMES = ["Nguyễn Thị Minh Khai", "W" * 20, "Bé Na"]


def games(player, new_player):
    player.page.clock.install()
    player.visit("/online?code=AAAAAA", name=LONG_NAMES[0])
    yield "home"
    player.press("Đóng")
    player.press("Luật chơi")
    yield "rules"
    player.press("Quay lại")
    player.press("Ghép nhanh")
    player.sees("Đang tìm đối thủ")
    player.page.clock.fast_forward(20_000)
    player.sees("Chưa thấy ai")
    yield "quick match"

    player.press("Dễ")
    player.play()
    player.await_turn()
    player.enter(player.answer("hòa").removesuffix("hòa") + "hoa")
    player.sees("Từ điển không có")
    yield "bot game"
    tab = new_player(beside=player).visit()
    player.sees("đang mở ở nơi khác")
    tab.page.close()
    yield "elsewhere"
    player.press("Chơi tiếp ở đây")
    player.confirm("Chịu thua")
    player.sees("Máy thắng")
    yield "bot result"
    player.press("Về trang đầu")
    yield from _room_screens(player, [new_player().visit(name=name) for name in LONG_NAMES[1:]])

    player.press("Rời phòng")
    player.press("Dễ")
    player.await_turn()
    player.lose_socket(for_good=True)  # Or the next ping would undo the leap.
    player.page.clock.fast_forward(45_000)
    player.sees("Gợi ý")
    yield "hint"


def _room_screens(owner, guests):
    code = owner.create_room()
    for guest in guests:
        guest.join(code)
        guest.say("Chào cả nhà 👋")
    owner.say("ha" * 40)
    guests[0].press("Sẵn sàng")
    owner.sees("Đã sẵn sàng")
    owner.press("Ẩn tin nhắn của Bé Na")
    owner.open_options()
    yield "lobby"
    guests[1].press("Sẵn sàng")
    owner.press("Bắt đầu")
    order = in_turn_order(owner, *guests)
    for player in order[: order.index(owner)]:
        player.play()
    owner.await_turn()
    yield "room game"
    owner.confirm("Chịu thua")
    owner.sees("Bạn đã bị loại")
    if owner.button("Trò chuyện").is_visible():
        owner.press("Trò chuyện")
    expect(owner.page.get_by_role("log")).to_be_visible()
    yield "watching and chatting"
    guests[0].confirm("Rời ván")
    owner.sees("Bé Na thắng")
    yield "room result"


def people(player, new_player):
    player.visit("/profile").sees("Đã có hồ sơ")
    yield "new profile"
    player.press("Quay lại")
    player.make_profile(LONG_NAMES[0])
    yield "home with a profile"

    owner, guest, idler = (new_player().visit(name=name) for name in (*LONG_NAMES[1:], "Tí"))
    guest.make_profile(LONG_NAMES[2], "Hổ")
    code = owner.create_room()
    owner.open_options()
    owner.switch("Công khai")
    owner.press("3 mạng")
    idler.list_in_hall()
    player.list_in_hall()
    idler.press(f"Mời {LONG_NAMES[0]}")
    player.sees("mời bạn chơi")
    yield "hall and invitation"
    player.press("Chặn")

    first, second = start_in_room(code, owner, guest)
    first.play()
    player.press("Xem")
    player.sees("Bạn đang xem")
    second.confirm("Xin hòa")
    player.sees("xin hòa")
    first.press("Không")
    yield "watching"
    second.confirm("Chịu thua")
    player.sees("Bạn đang xem phòng này")
    yield "watcher's result"

    player.press("Vào chơi")
    guest.press("Rời phòng")
    player.press("Sẵn sàng")
    owner.press("Chơi ván mới")
    first, second = in_turn_order(owner, player)
    first.play()
    second.play()
    first.confirm("Chịu thua")
    player.press("Rời phòng")
    player.press(LONG_NAMES[0])
    player.press("Hiện chìa khóa")
    player.sees("3 từ")
    yield "profile"
    player.page.locator(".past").click()
    player.press("Đến cuối ván")
    player.press("Phân tích")
    player.sees("Nên nối")
    yield "replay and review"


def one_device(player, _):
    player.visit().seat_on_one_device(*LONG_NAMES, "Tí")
    player.press("2 mạng")
    yield "seating on one device"
    player.press("Bắt đầu")
    player.play_now()
    player.press("Quản trò")
    yield "host"
    player.press("Đóng")
    player.propose()
    player.sees("xin chấp nhận")
    yield "vote"
