"""Small screens, both themes, keyboards, screen readers, no storage, and the size of it all."""

from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

from . import tour
from .player import DESKTOP, SMALL_PHONE
from .words import WITH_DEAD_ENDS

AXE = Path(__file__).parents[2] / "noitu_trio/web/node_modules/axe-core/axe.min.js"
FIRST_LOAD_BYTES = 100 * 1024

VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.flatMap(
  ({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))"""
TOO_WIDE = """() => [...document.querySelectorAll("html, main, .board, .card, .dock, [role=log]")]
  .filter((part) => part.scrollWidth > part.clientWidth)
  .map((part) => `too wide: ${part.localName}.${part.className}`)"""
NO_STORAGE = {
    "missing": "{ value: undefined }",
    "throwing": "{ get() { throw new DOMException('denied', 'SecurityError') } }",
    "full": "{ value: { getItem: () => '{broken', setItem() { throw new Error('quota') } } }",
}


@pytest.mark.parametrize("device", [SMALL_PHONE, DESKTOP], ids=["320 px", "desktop"])
@pytest.mark.parametrize("walk", [tour.games, tour.people, tour.one_device])
def test_every_screen_fits_and_is_accessible_in_both_themes(new_player, serve, device, walk):
    if not AXE.exists():
        pytest.fail("Run `npm ci` in noitu_trio/web first, for axe-core.", pytrace=False)
    if walk is tour.people:  # It needs an empty hall, and a game with a win to miss.
        new_player = partial(new_player, at=serve(WITH_DEAD_ENDS))
    player = new_player(device)
    player.page.add_init_script(path=AXE)
    problems = []
    for screen in walk(player, new_player):
        for theme in ("light", "dark"):
            player.page.emulate_media(color_scheme=theme, reduced_motion="reduce")
            found = player.page.evaluate(VIOLATIONS) + player.page.evaluate(TOO_WIDE)
            problems += [f"{screen}, {theme}: {problem}" for problem in found]
    assert problems == []


def test_the_theme_follows_the_device(player):
    root = player.visit().page.locator("html")
    light = root.evaluate("root => getComputedStyle(root).backgroundColor")
    player.page.emulate_media(color_scheme="dark")
    expect(root).not_to_have_css("background-color", light)


def test_a_game_is_played_by_keyboard_and_told_to_a_screen_reader(new_player):
    player = new_player(DESKTOP).visit()
    keyboard = player.page.keyboard
    player.sees("Chơi với máy")
    keyboard.press("Tab")
    keyboard.press("Enter")
    player.await_turn()
    keyboard.type(word := player.answer())
    keyboard.press("Enter")
    player.await_word(word)
    player.await_turn()
    expect(player.page.locator(".dock").get_by_role("status")).to_contain_text(
        f"Máy: {player.words.last.text_content()}. Đến lượt bạn."
    )

    for key in ("Tab", "Tab", "Tab", "Enter", "Enter"):
        keyboard.press(key)
    expect(player.page.get_by_role("heading", name="Máy thắng")).to_be_focused()


@pytest.mark.parametrize("storage", NO_STORAGE)
def test_a_game_is_played_and_resumed_without_storage(player, storage):
    player.page.add_init_script(
        "for (const area of ['localStorage', 'sessionStorage'])"
        f" Object.defineProperty(window, area, {NO_STORAGE[storage]})"
    )
    player.visit(name="An").press("Dễ")
    player.await_turn()
    player.lose_socket()
    player.come_back()
    player.play()
    player.sees("An (bạn)")


def test_the_first_load_is_small_compressed_cacheable_and_under_a_policy(player):
    responses = []
    player.page.on("response", lambda response: responses.append(response))  # noqa: PLW0108 (it refuses a built-in method)
    player.start_bot_game()
    player.page.evaluate("document.fonts.load('700 1em Literata', 'nối')")
    assert player.page.evaluate("isSecureContext") is False

    page, *assets = responses
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert page.headers["etag"]
    assert {Path(asset.url).suffix for asset in assets} == {".js", ".css", ".svg", ".woff2"}
    for asset in assets:
        assert "immutable" in asset.headers["cache-control"]
        if asset.url.endswith((".js", ".css")):
            assert asset.headers["content-encoding"] == "gzip"
    # A repeat that came from the cache reports a negative size.
    sizes = [max(0, each.request.sizes()["responseBodySize"]) for each in responses]
    assert sum(sizes) <= FIRST_LOAD_BYTES
