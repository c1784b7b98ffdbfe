"""Whole games, and the ways into them."""

import re

from playwright.sync_api import expect

from tests.launch import command, launch

from .player import DESKTOP, in_turn_order, origin_of, start_room_game
from .words import ONE_MOVE, meaning, word_file


def test_a_bot_game_from_one_tap_to_the_next_game(player):
    player.visit().press("Vừa")
    mine = player.play()
    player.await_turn()
    expect(player.page).to_have_url(re.compile(r"/play\?difficulty=2$"))

    player.sees(meaning(player.words.last.text_content()))
    expect(player.page.get_by_text(meaning(mine))).to_be_hidden()
    player.words.nth(1).click()
    player.sees(meaning(mine))
    expect(player.page.locator(".parts").first).to_contain_text("Từ đúng +10")

    player.press("Hết từ để nối")
    expect(player.notice).to_contain_text("Vẫn còn từ nối được")
    player.confirm("Chịu thua")
    player.sees("Máy thắng")
    player.sees("Lẽ ra có thể nối:")
    expect(player.words).to_have_count(3)

    player.press("Chơi ván mới")
    player.await_turn()
    expect(player.words).to_have_count(1)
    player.confirm("Rời ván")
    player.sees("Chơi với máy")


def test_beating_a_bot_offers_the_next_level(new_player, serve):
    player = new_player(at=serve(ONE_MOVE)).start_bot_game()
    player.enter("sinh viên")
    player.sees("Bạn thắng rồi!")
    player.sees("Máy hết từ để nối.")
    player.press("Thử mức Vừa")
    expect(player.page).to_have_url(re.compile("difficulty=2$"))


def test_master_starts_from_its_link(player):
    player.visit("/play?difficulty=100").play()
    player.sees("mức Cao thủ")
    expect(player.words).to_have_count(3)
    expect(player.button("Gợi ý")).to_be_hidden()


def test_a_hint_comes_after_a_third_of_the_turn_and_plays_in_one_tap(new_player, serve):
    player = new_player(at=serve(turn_limit="18s")).start_bot_game()
    player.press("Gợi ý")
    hint = player.button("Nối").locator("b").inner_text()
    player.press(f"Nối {hint}")
    player.await_word(hint)
    expect(player.page.locator(".parts").first).to_have_text("Từ đúng +10Dùng gợi ý")


def test_the_bundled_meanings_are_credited_to_a_language_model(new_player, tmp_path):
    with launch(tmp_path) as server:
        new_player(at=origin_of(server)).start_bot_game().sees("do mô hình ngôn ngữ")


def test_an_imported_meaning_is_credited_to_its_source(new_player, tmp_path):
    imported = word_file(tmp_path, ONE_MOVE)
    bare = tmp_path / "bare.txt"
    bare.write_text("\n".join(ONE_MOVE), "utf-8")
    credit = ("--name", "Lớp 5A", "--licence", "CC0")
    assert command("dictionary", "import", imported, *credit, cwd=tmp_path).returncode == 0
    with launch(tmp_path, dictionary=bare) as server:
        player = new_player(at=origin_of(server)).start_bot_game()
        expect(player.page.locator(".source")).to_have_text(re.compile("Nguồn: Lớp 5A.*CC0"))


def test_a_room_of_three_plays_to_the_standings_and_again(new_player):
    seated = [new_player(DESKTOP).visit(name=name) for name in ("An", "Bình", "Chi")]
    first, second, third = start_room_game(*seated)
    word = first.play()
    third.sees(meaning(word))

    second.confirm("Chịu thua")
    second.sees("Bạn đã bị loại")
    second.say("Cố lên!")
    first.sees("Cố lên!")
    third.play()
    first.confirm("Chịu thua")

    for rank, player in enumerate((third, first, second)):
        standings = player.page.get_by_role("list", name="Xếp hạng").get_by_role("listitem")
        expect(standings.nth(rank)).to_contain_text("(bạn)")
    first.sees("thắng 1 ván")

    for guest in seated[1:]:
        guest.press("Sẵn sàng")
    seated[0].press("Chơi ván mới")
    in_turn_order(*seated)[0].play()
    expect(first.words).to_have_count(2)


def test_a_guest_joins_by_link_renames_leaves_and_is_kicked(new_player):
    owner = new_player().visit(name="An")
    code = owner.create_room()
    seats = owner.page.locator(".people .name")
    guest = new_player().visit(f"/online?code={code.lower()}")

    guest.press("Đổi tên")
    guest.page.get_by_label("Tên của bạn").fill("Bình")
    guest.press("Lưu")
    expect(seats).to_have_text(["An (bạn)", "Bình"])

    guest.press("Sẵn sàng")
    expect(guest.button("Hủy sẵn sàng")).to_be_visible()
    guest.press("Rời phòng")
    expect(seats).to_have_count(1)

    guest.join(f"{guest.origin}/online?code={code}")
    owner.press("Mời Bình ra khỏi phòng")
    expect(guest.notice).to_contain_text("Chủ phòng đã mời bạn ra")
    expect(guest.page).to_have_url(f"{guest.origin}/")


def test_the_lobby_shares_its_link_by_copy_and_qr_code(player):
    code = player.visit().create_room()
    player.press("Sao chép")
    player.sees("Đã sao chép")
    chat = player.page.get_by_role("textbox", name="Tin nhắn")
    chat.press("ControlOrMeta+v")
    expect(chat).to_have_value(f"{player.origin}/online?code={code}")
    expect(player.page.get_by_role("img", name="Mã QR")).to_be_visible()
    expect(player.page.get_by_text("--addr")).to_have_count(0)


def test_a_loopback_lobby_says_how_to_let_others_in(new_player, origin):
    player = new_player(at=origin.replace("noitu.test", "127.0.0.1"))
    player.visit().create_room()
    player.sees("python -m noitu_trio --addr :")


def test_quick_match_pairs_two_who_play_to_a_true_claim(new_player, serve):
    origin = serve(ONE_MOVE)
    pair = [new_player(at=origin).visit() for _ in range(2)]
    for player in pair:
        player.press("Ghép nhanh")
    first, second = in_turn_order(*pair)

    first.press("Trò chuyện")
    first.say("Chào bạn")
    second.press("Trò chuyện, 1 tin mới")
    second.sees("Chào bạn")

    first.enter("sinh viên")
    second.press("Hết từ để nối")
    first.sees("Bạn thắng rồi!")
    second.sees("Tiếng đó không còn từ nào để nối.")


def test_quick_match_offers_a_bot_after_twenty_seconds(player):
    player.stop_time()
    player.visit().press("Ghép nhanh")
    player.sees("Đang tìm đối thủ")

    player.page.clock.fast_forward(19_999)
    expect(player.button("Dễ")).to_be_hidden()
    player.page.clock.fast_forward(1)
    expect(player.button("Dễ")).to_be_visible()
    player.page.clock.resume()
    player.press("Dễ")
    player.await_turn()


def test_ones_turn_changes_the_title_and_chimes_only_if_wanted(new_player):
    first, second = start_room_game(new_player().visit(), new_player().visit())
    for player in (first, second):
        player.page.evaluate("notes = 0, OscillatorNode.prototype.stop = () => notes++, null")
    expect(second.page).to_have_title("Nối từ")
    second.press("Âm báo")

    first.play()
    expect(second.page).to_have_title(re.compile("Đến lượt bạn"))
    second.play()
    expect(first.page).to_have_title(re.compile("Đến lượt bạn"))
    assert [player.page.evaluate("notes") for player in (first, second)] == [0, 2]


def test_the_page_is_vietnamese_until_english_is_picked(new_player):
    player = new_player(locale="en-US").visit("/rules")
    player.sees("Thắng và thua")
    player.press("EN")
    player.sees("Winning and losing")
    player.press("Back")
    player.sees("Play the computer")
    expect(player.page.locator("html")).to_have_attribute("lang", "en")


def test_names_chat_and_meanings_are_text(new_player):
    markup = "<img src=x><b>a</b>"
    first, second = start_room_game(*(new_player(DESKTOP).visit(name=markup) for _ in range(2)))
    first.say(markup)
    expect(second.page.get_by_role("log")).to_contain_text(markup)
    expect(second.page.locator(".scoreboard")).to_contain_text(markup)
    expect(second.page.locator(".meanings")).to_contain_text("<b>không</b>")
    expect(second.page.locator("main img, .meanings b")).to_have_count(0)


def test_a_rooms_link_can_be_followed_out_of_a_bot_game(new_player):
    code = new_player().visit().create_room()
    guest = new_player().start_bot_game()
    guest.visit(f"/online?code={code}").press("Rời ván, vào phòng")
    expect(guest.page.locator(".room-code")).to_have_text(code)


def test_a_guest_who_becomes_the_owner_cannot_rename_the_room_away(new_player):
    owner = new_player().visit()
    guest = new_player().visit(f"/online?code={owner.create_room()}")
    guest.press("Đổi tên")
    owner.press("Rời phòng")
    expect(guest.button("Lưu")).to_be_hidden()
