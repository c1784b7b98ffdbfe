"""Profiles, the hall, invitations, watching, typing and muting."""

import re

import pytest
from playwright.sync_api import expect

from .player import DESKTOP, start_room_game, start_when_ready


def test_from_the_hall_to_a_finished_game_with_a_watcher_arriving_midway(new_player):
    guest = new_player().visit().make_profile("Bình").list_in_hall()
    host = new_player().visit(name="An")
    host.press("Sảnh")
    host.press("Mời Bình")
    expect(guest.page).to_have_title(re.compile("Có lời mời"))
    guest.press("Nhận lời")
    host.open_options()
    host.switch("Công khai")
    guest.sees("Biểu quyết từ lạ")
    first, second = start_when_ready(host, guest)
    first.play()
    expect(host.page.locator(".scoreboard .avatar svg")).to_have_count(1)

    watcher = new_player().visit(name="Chi")
    watcher.press("Sảnh")
    watcher.press("Xem : Phòng của An")
    expect(watcher.words).to_have_count(2)
    expect(host.page.locator(".watchers")).to_contain_text("1 người đang xem")
    watcher.await_word(second.play())
    expect(watcher.page.get_by_role("textbox")).to_have_count(0)

    first.confirm("Chịu thua")
    second.sees("Bạn thắng rồi!")
    watcher.sees("đã chịu thua")
    watcher.press("Vào chơi")
    expect(host.page.get_by_role("list", name="Phòng chờ")).to_contain_text("Chi")


def test_a_link_to_a_running_game_watches_it_until_the_owner_says_no(new_player):
    owner = new_player().visit()
    first, second = start_room_game(owner, new_player().visit())
    watcher = new_player().visit(owner.page.url.removeprefix(owner.origin))
    watcher.sees("Bạn đang xem")
    watcher.lose_socket()
    word = first.play()
    watcher.come_back()
    watcher.await_word(word)

    second.confirm("Chịu thua")
    expect(watcher.button("Vào chơi")).to_be_visible()
    watcher.page.reload()
    watcher.sees("Bạn đang xem phòng này")
    owner.open_options()
    owner.switch("Cho người khác xem", on=False)
    expect(watcher.notice).to_contain_text("không cho xem")
    watcher.sees("Chơi với máy")


def test_a_block_and_a_listing_outlast_a_reload(new_player):
    quiet = new_player().visit(name="Yên").list_in_hall()
    pest = new_player().visit().make_profile("Ồn")
    pest.press("Sảnh")
    pest.press("Mời Yên")
    quiet.press("Chặn")
    expect(pest.notice).to_contain_text("bị từ chối")

    for player in (quiet, pest):
        player.page.reload()
        player.sees("Yên")
    pest.press("Mời Yên")
    expect(pest.notice).to_contain_text("bị từ chối")

    quiet.press("Bỏ chặn Ồn")
    quiet.switch("Hiện tên tôi", on=False)
    pest.sees("Chưa có ai")
    quiet.switch("Hiện tên tôi")
    pest.press("Mời Yên")
    quiet.sees("mời bạn chơi một ván")


@pytest.mark.parametrize("carried", ["opened", "pasted"])
def test_a_profile_keeps_games_moves_to_another_device_and_is_deleted(new_player, carried):
    player = new_player().visit().make_profile("Lan", "Rồng")
    player.press("Dễ")
    player.play()
    player.confirm("Chịu thua")
    player.press("Về trang đầu")
    player.press("Lan")
    player.press("Hiện chìa khóa")
    link = player.page.get_by_label("Link chìa khóa").input_value()

    other, asked = new_player(), []
    other.page.on("request", lambda request: asked.append(request.url.partition("#")[0]))
    if carried == "opened":
        other.visit(link.removeprefix(player.origin)).press("Dùng hồ sơ")
    else:
        other.visit("/profile").page.get_by_label("Link chìa khóa").fill(link)
        other.press("Dùng")
    expect(other.page.get_by_role("radio", name="Rồng")).to_be_checked()
    expect(other.page.locator(".records li").first).to_have_text("Dễ 0 thắng 1 thua")
    assert [url for url in (*asked, other.page.url) if link.partition("#key=")[2] in url] == []
    other.press("Thua Máy, mức Dễ")
    expect(other.page.locator(".scoreboard")).to_contain_text("Lan")

    player.confirm("Xóa hồ sơ")
    expect(player.button("Tạo hồ sơ")).to_be_visible()
    other.page.reload()
    other.sees("Người ẩn danh")


def test_the_table_sees_typing_for_a_while_and_never_its_text(new_player):
    players = [new_player() for _ in range(2)]
    for player in players:
        player.stop_time()
    first, second = start_room_game(*(player.visit() for player in players))
    first.box.press_sequentially("bí mật")
    second.sees("đang gõ")
    for _ in range(5):
        second.page.clock.run_for(1000)
    expect(second.page.get_by_text("đang gõ")).to_be_hidden()
    first.play()
    assert [each.set_typing.typing for each in first.sent if each.HasField("set_typing")] == [True]


def test_a_muted_seat_is_not_heard_until_someone_else_takes_it(new_player):
    owner, guest = (new_player(DESKTOP).visit(name=name) for name in ("An", "Bình"))
    code = owner.create_room()
    lines = owner.page.locator(".line p:last-child")
    guest.join(code)
    guest.say("một")
    owner.press("Ẩn tin nhắn của Bình")
    guest.say("hai")
    guest.sees("hai")
    owner.say("ba")
    expect(lines).to_have_text(["ba"])

    guest.press("Rời phòng")
    guest.join(code)
    guest.say("bốn")
    expect(lines).to_have_text(["ba", "bốn"])
