"""What outlasts a game or a server: replays, reviews and restarts."""

import re

import pytest
from playwright.sync_api import expect

from tests.launch import launch

from .player import origin_of, start_room_game
from .words import ENDLESS, meaning, word_file


def test_a_replay_steps_through_the_game_for_anyone_with_its_link(new_player, player):
    mine = player.start_bot_game().play()
    player.await_turn()
    chain = player.words.all_text_contents()
    player.confirm("Chịu thua")
    player.press("Xem lại ván")
    link = player.page.get_by_label("Link xem lại").input_value()
    player.press("Quay lại")
    expect(player.button("Chơi ván mới")).to_be_visible()

    reader = new_player().visit(link.removeprefix(player.origin))
    expect(reader.words).to_have_text(chain[:1])
    reader.press("Bước sau")
    reader.sees(meaning(mine))
    points = next(
        each.turn_update.played.points for each in player.heard if each.turn_update.played.by_me
    )
    expect(reader.page.locator(".score b")).to_have_text([str(points), "0"])
    expect(reader.page.locator(".parts")).to_contain_text("giây")
    reader.page.get_by_role("slider").press("End")
    expect(reader.words).to_have_text(chain)
    expect(reader.page.locator(".exit")).to_contain_text("đã chịu thua")


def test_a_review_names_the_missed_win_and_leads_to_its_move(new_player, treacherous):
    first, second = start_room_game(*(new_player(at=treacherous).visit() for _ in range(2)))
    killer = f"{first.syllable()} (cụt|tịt)"
    instead = first.play()
    second.confirm("Chịu thua")
    first.press("Xem lại ván")
    first.press("Phân tích ván này")

    note = first.page.locator(".note").first
    expect(note).to_contain_text(re.compile(f"Nên nối: {killer}"))
    first.sees("còn nối được")
    note.click()
    expect(first.words.last).to_have_text(instead)


def test_a_replay_that_does_not_exist_says_so(player):
    player.visit("/replay/nothing").sees("Không tìm thấy ván này")
    player.press("Quay lại")
    player.sees("Chơi với máy")


def test_a_page_whose_code_does_not_arrive_can_be_tried_again(player):
    player.page.route("**/assets/Hall-*.js", lambda route: route.abort(), times=1)
    player.visit().press("Sảnh")
    player.press("Thử lại")
    player.sees("Phòng công khai")


@pytest.mark.parametrize("stop", ["kill", "terminate"])
def test_players_and_watchers_wait_out_a_restart(new_player, tmp_path, stop):
    settings = {"turn_limit": "2m", "dictionary": word_file(tmp_path, ENDLESS)}
    with launch(tmp_path, **settings) as server:
        owner, guest, watcher = (new_player(at=origin_of(server)).visit() for _ in range(3))
        first, second = start_room_game(owner, guest)
        watcher.visit(owner.page.url.removeprefix(owner.origin))
        watcher.await_word(first.play())
        second.box.fill("đang gõ dở")
        getattr(server.process, stop)()
        server.process.wait()
    second.sees("Đang kết nối lại")

    with launch(tmp_path, addr=server.address, **settings):
        second.sees("lượt này được tính giờ từ đầu")
        expect(second.box).to_have_value("đang gõ dở")
        word = second.play()
        for other in (first, watcher):
            other.await_word(word)
            expect(other.words).to_have_count(3)
        expect(second.page.get_by_text("tính giờ từ đầu")).to_be_hidden()
        expect(second.notice).to_be_empty()
