"""A walk through every screen, with the longest names that the server allows."""

from playwright.sync_api import expect

from .player import in_turn_order

LONG_NAMES = ["Nguyễn Thị Minh Khai", "W" * 20, "Bé Na"]


def every_screen(player, new_player):
    """Bring each screen up on *player*'s page, and yield its name while it shows."""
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


def _room_screens(owner, guests):
    code = owner.create_room()
    for guest in guests:
        guest.join(code)
        guest.say("Chào cả nhà 👋")
    owner.say("ha" * 40)
    guests[0].press("Sẵn sàng")
    owner.sees("Đã sẵn sàng")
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
