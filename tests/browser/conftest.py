import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.launch import launch

from .player import HOST, PHONE, Player, origin_of
from .words import ENDLESS, WITH_DEAD_ENDS, word_file

PATIENCE_MS = 20_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.fail("These tests need chromium on PATH.", pytrace=False)
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=[rules, "--no-proxy-server", "--disable-gpu"]
        )


@pytest.fixture(scope="session")
def serve(tmp_path_factory):
    """Start a real server with these words and settings, and return its origin."""
    with ExitStack() as servers:

        def start(words=ENDLESS, **settings):
            folder = tmp_path_factory.mktemp("server")
            settings = {"turn_limit": "2m", "dictionary": word_file(folder, words), **settings}
            return origin_of(servers.enter_context(launch(folder, **settings)))

        yield start


@pytest.fixture(scope="session")
def origin(serve):
    return serve()


@pytest.fixture(scope="session")
def treacherous(serve):
    """The origin of a server on which every syllable has a killing word."""
    return serve(WITH_DEAD_ENDS)


@pytest.fixture
def new_player(browser, origin):
    """Open a browser of its own, or a tab `beside` another. Any fault in a page fails the test."""
    players = []

    def open_page(device=PHONE, *, at=origin, beside=None, **options):
        context = beside.page.context if beside else browser.new_context(**device, **options)
        context.set_default_timeout(PATIENCE_MS)
        players.append(Player(context, at))
        return players[-1]

    yield open_page
    for context in browser.contexts:
        context.close()
    assert [fault for player in players for fault in player.faults] == []


@pytest.fixture
def player(new_player):
    return new_player()
