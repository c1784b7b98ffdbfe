"""Wrong clocks, dead sockets, reloads, second tabs and refusals."""

import re
import time

import pytest
from playwright.sync_api import expect

from .player import start_room_game

# The share of the turn that the ring shows, read just as it is redrawn.
NEXT_RING_SHARE = """(ring) => new Promise((resolve) => {
  const read = () => resolve(parseFloat(ring.getAttribute("stroke-dasharray")));
  new MutationObserver(read).observe(ring, { attributes: true });
})"""


def chain_after_a_round(player):
    player.start_bot_game().play()
    player.await_turn()
    return player.words.all_text_contents()


@pytest.mark.parametrize("error_seconds", [-300, 300])
def test_the_countdown_follows_the_server_on_a_device_five_minutes_wrong(player, error_seconds):
    player.page.clock.install(time=time.time() + error_seconds)
    player.start_bot_game()
    expect(player.page.locator("header .round-trip")).to_have_text(re.compile(r"\d+ ms"))

    before = time.time()
    share = player.page.locator(".countdown circle").last.evaluate(NEXT_RING_SHARE)
    after = time.time()
    [game] = [each.game_started for each in player.heard if each.HasField("game_started")]
    believed_now = (game.deadline_unix_ms - share * game.turn_limit_ms) / 1000
    assert before - 0.5 <= believed_now <= after + 0.5


def test_the_countdown_stops_at_zero_while_the_network_is_away(player):
    player.page.clock.install()
    player.start_bot_game().lose_socket(for_good=True)
    for _ in range(3):
        player.page.clock.fast_forward("05:00")
    expect(player.timer).to_have_text("0")
    player.sees("Đang kết nối lại")


def test_the_clock_ends_a_game(new_player, serve):
    player = new_player(at=serve(turn_limit="2s")).visit("/play?difficulty=1")
    player.sees("Máy thắng")
    player.sees("đã hết giờ")


def test_a_dead_socket_is_replaced_and_the_word_sent_into_it_counts(player):
    player.page.clock.install()
    word = player.start_bot_game().answer()
    player.lose_socket()
    player.enter(word)
    for _ in ("the next ping", "its deadline"):
        player.page.clock.fast_forward(5000)
    player.await_word(word)
    assert player.submitted == [word]


def test_coming_back_to_the_page_catches_up_on_the_whole_chain(new_player):
    players = [new_player() for _ in range(2)]
    for player in players:
        player.stop_time()
    first, second = start_room_game(*(player.visit() for player in players))
    first.play()
    second.play()
    second.lose_socket()
    first.play()

    # Too short a time for the routine ping to notice.
    second.come_back()
    second.page.clock.run_for(1750)
    expect(second.words).to_have_text(first.words.all_text_contents())


def test_a_reload_resumes_with_the_whole_chain(player):
    chain = chain_after_a_round(player)
    player.page.reload()
    expect(player.words).to_have_text(chain)
    player.play()


def test_a_link_opened_again_after_closing_the_tab_resumes(new_player, player):
    chain = chain_after_a_round(player)
    player.page.close()
    expect(new_player(beside=player).visit().words).to_have_text(chain)


def test_a_displaced_tab_says_so_and_takes_the_seat_back_only_when_asked(new_player, player):
    player.page.clock.install()
    chain = chain_after_a_round(player)
    other = new_player(beside=player).visit()
    expect(other.words).to_have_text(chain)
    player.sees("đang mở ở nơi khác")

    opened = player.sockets_opened()
    player.come_back()
    player.page.clock.fast_forward(4000)
    other.play()
    assert player.sockets_opened() == opened

    player.press("Chơi tiếp ở đây")
    other.sees("đang mở ở nơi khác")
    player.play()


def test_a_seat_lost_while_away_is_explained(new_player, serve):
    origin = serve(grace="100ms")
    first, second = start_room_game(*(new_player(at=origin).visit() for _ in range(2)))
    first.page.goto(f"{origin}/healthz")
    second.sees("Bạn thắng rồi!")
    first.visit()
    expect(first.notice).to_contain_text("không còn được giữ")


def test_a_wrong_code_is_explained_and_asked_once(player):
    player.visit("/online?code=AAAAAA")
    expect(player.notice).to_contain_text("Không tìm thấy phòng")
    player.press("Dễ")
    player.await_turn()
    assert sum(each.HasField("join_room") for each in player.sent) == 1


def test_an_outdated_page_is_told_so_and_stops(player):
    player.page.clock.install()
    # A Hello's first field, its fourth byte, is the protocol version.
    player.page.add_init_script("network.tamper = (sent) => sent[0] == 10 ? sent.with(3, 1) : sent")
    player.visit().sees("Trang này đã cũ")
    player.come_back()
    player.page.clock.fast_forward("10:00")
    assert player.sockets_opened() == 1


def test_a_full_server_is_explained(new_player, serve):
    origin = serve(max_connections_per_ip=1)
    new_player(at=origin).start_bot_game()
    new_player(at=origin).visit().sees("không nhận kết nối này")
