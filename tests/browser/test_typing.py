"""The word box, under the keyboards that players really have."""

import unicodedata

import pytest
from playwright.sync_api import expect

from .player import DESKTOP, SMALL_PHONE, start_room_game
from .words import ONE_MOVE

# Plays one input method's events into the box. No step fires `input`.
REPLAY_EVENTS = """(box, [steps, word]) => {
  const fire = (Kind, type, init) =>
    box.dispatchEvent(new Kind(type, { bubbles: true, cancelable: true, ...init }));
  const key = (init) => fire(KeyboardEvent, "keydown", { key: "Enter", code: "Enter", ...init });
  const actions = {
    composing_enter: () => key({ isComposing: true, keyCode: 229 }),
    process_key: () => key({ key: "Process", isComposing: true, keyCode: 229 }),
    late_enter: () => key({ keyCode: 229 }),
    enter: () => key({ keyCode: 13 }),
    tap: () => box.form.querySelector("button").click(),
    write: () => (box.value = word),
    end: () => fire(CompositionEvent, "compositionend", { data: word.split(" ").pop() }),
  };
  fire(CompositionEvent, "compositionstart");
  box.value = word.slice(0, -1);
  for (const step of steps) actions[step]();
}"""

# An iPhone's keyboard covers the page without resizing it: only the visual viewport tells.
RAISE_KEYBOARD = """(height) => {
  Object.defineProperty(visualViewport, "height", { value: height });
  visualViewport.dispatchEvent(new Event("resize"));
}"""


def compose(player, word):
    """Type through Chromium's own input method interface, leaving the last syllable open."""
    head, last = word.rsplit(" ", 1)
    player.page.keyboard.insert_text(f"{head} ")
    ime = player.page.context.new_cdp_session(player.page)
    caret = {"selectionStart": len(last), "selectionEnd": len(last)}
    ime.send("Input.imeSetComposition", {"text": last, **caret})
    expect(player.box).to_have_value(word)


def assert_sent_once(player, word):
    player.await_word(word)
    player.await_turn()
    assert player.submitted == [word]
    expect(player.box).to_have_value("")
    expect(player.box).to_be_focused()
    expect(player.notice).to_be_empty()


@pytest.mark.parametrize(
    "story",
    [
        "composing_enter write end",
        "composing_enter end write",
        "composing_enter write end enter",
        "process_key write end",
        "write end late_enter",
        "write composing_enter",
        "tap write end",
        "write end tap",
    ],
)
def test_a_composition_is_sent_whole_and_once_whenever_it_ends(player, story):
    word = player.start_bot_game().answer()
    player.box.evaluate(REPLAY_EVENTS, [story.split(), word])
    assert_sent_once(player, word)


def test_enter_in_a_real_composition_sends_it(player):
    word = player.start_bot_game().answer()
    compose(player, word)
    player.page.keyboard.press("Enter")
    assert_sent_once(player, word)


def test_a_tap_on_send_in_a_real_composition_sends_it(player):
    word = player.start_bot_game().answer()
    compose(player, word)
    player.button("Gửi").tap()
    assert_sent_once(player, word)


def test_backspacing_keyboards_and_pasting_work_untouched(player):
    word = player.start_bot_game().answer()
    keyboard = player.page.keyboard
    # Unikey types "ho", then erases the "o" to put "ọ" in its place.
    keyboard.type("  Ho")
    keyboard.press("Backspace")
    keyboard.type("ọc  ")
    expect(player.box).to_have_value("  Học  ")

    player.box.fill(word)
    for shortcut in ("a", "x", "v"):
        keyboard.press(f"ControlOrMeta+{shortcut}")
    keyboard.press("Enter")
    assert_sent_once(player, word)


def test_typing_ahead_is_left_alone_when_the_turn_arrives(new_player):
    first, second = start_room_game(new_player().visit(), new_player().visit())
    second.box.focus()
    compose(second, "nghĩ trước")
    first.play()
    second.await_turn()
    expect(second.box).to_have_value("nghĩ trước")


def test_the_box_takes_the_focus_on_ones_turn_but_not_from_a_chat_line(new_player):
    first, second = start_room_game(new_player(DESKTOP).visit(), new_player(DESKTOP).visit())
    chat = second.page.get_by_role("textbox", name="Tin nhắn")
    chat.fill("đang viết dở")
    first.play()
    second.await_turn()
    expect(chat).to_be_focused()

    first.box.blur()
    second.play()
    expect(first.box).to_be_focused()


def test_a_refused_word_stays_can_be_reported_and_has_its_suggestion(player):
    word = player.start_bot_game().answer("hòa")
    slip = word.removesuffix("hòa") + "Hoa"
    player.enter(slip)
    player.sees("Từ điển không có")
    expect(player.box).to_have_value(slip)

    player.press("Báo thiếu từ")
    player.sees("Đã báo")
    expect(player.box).to_be_focused()
    player.press(f"Ý bạn là {word}")
    player.await_word(word)
    expect(player.box).to_have_value("")


def test_a_word_typed_with_the_keyboard_off_is_played_in_one_tap(player):
    word = player.start_bot_game().answer("hòa")
    player.enter(word.removesuffix("hòa") + "hoaf")
    player.press(f"Ý bạn là {word}")
    player.await_word(word)


def test_a_draft_survives_a_reload_but_not_its_turn(player):
    player.start_bot_game().box.fill("đang gõ dở")
    player.page.reload()
    expect(player.box).to_have_value("đang gõ dở")

    player.play()
    player.page.reload()
    player.await_turn()
    expect(player.box).to_have_value("")


def test_a_draft_does_not_follow_into_a_game_with_the_same_opening(new_player, serve):
    player = new_player(at=serve(ONE_MOVE)).start_bot_game()
    player.box.fill("sinh vi")
    player.confirm("Chịu thua")
    player.press("Chơi ván mới")
    expect(player.box).to_have_value("")


@pytest.mark.parametrize(
    ("ending", "typed_ending", "flags"),
    [("hòa", "HOÀ", 0), ("lý", "lí", 1)],
    ids=["tone", "letter"],
)
def test_only_a_changed_letter_is_flagged_as_corrected(player, ending, typed_ending, flags):
    word = player.start_bot_game().answer(ending)
    player.enter(unicodedata.normalize("NFD", word.removesuffix(ending).title() + typed_ending))
    player.await_word(word)
    expect(player.page.get_by_text("Đã sửa chính tả")).to_have_count(flags)


@pytest.mark.parametrize("keyboard", ["resizes the page", "covers the page"])
def test_the_box_syllable_and_clock_stay_above_the_keyboard(new_player, keyboard):
    visible_px = 260
    player = new_player(SMALL_PHONE).start_bot_game()
    player.enter(player.answer("hòa").removesuffix("hòa") + "hoa")
    player.sees("Ý bạn là")
    if keyboard == "covers the page":
        player.page.evaluate(RAISE_KEYBOARD, visible_px)
    else:
        player.page.set_viewport_size({"width": 320, "height": visible_px})
    expect(player.page.locator(".app")).to_have_css("height", f"{visible_px}px")

    for part in (player.box, player.timer, player.page.locator("#syllable")):
        edges = part.bounding_box()
        assert 0 <= edges["y"] <= visible_px - edges["height"]
    expect(player.box).to_be_focused()
