"""A person at a browser, who finds things by the words that they read on the page."""

import re
from functools import reduce
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Locator, expect

from noitu_trio.wire import game_pb2 as pb

from .words import ENDLESS

# Every test runs over plain HTTP on this name, where a browser withholds its "secure" features.
HOST = "noitu.test"
PIN = "2468"
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = {**PHONE, "viewport": {"width": 320, "height": 568}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


def origin_of(server):
    return f"http://{HOST}:{urlsplit(server.url).port}"


class Player:
    def __init__(self, context, origin):
        self.origin = origin
        self.page = page = context.new_page()
        self.box = page.get_by_role("textbox", name="Từ của bạn")
        self.words = page.locator(".chain .word")
        self.notice = page.locator(".notices").get_by_role("alert")
        self.timer = page.get_by_role("timer")
        self.whose = page.locator(".whose")
        self.sent = []
        self.heard = []
        self.faults = []
        page.add_init_script(path=Path(__file__).with_name("network.js"))
        page.on("websocket", self._listen)
        page.on("request", self._check_host)
        page.on("pageerror", lambda error: self.faults.append(error.message))
        page.on("console", self._check_policy)

    def _listen(self, socket):
        self._check_host(socket)
        socket.on("framesent", lambda data: self.sent.append(pb.ClientMessage.FromString(data)))
        socket.on(
            "framereceived", lambda data: self.heard.append(pb.ServerMessage.FromString(data))
        )

    def _check_host(self, request):
        if urlsplit(request.url).netloc != urlsplit(self.origin).netloc:
            self.faults.append(f"asked another host for {request.url}")

    def _check_policy(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    @property
    def submitted(self):
        return [each.submit_word.word for each in self.sent if each.HasField("submit_word")]

    def visit(self, path="/", name=None):
        self.page.goto(self.origin + path)
        if name:
            self.page.get_by_label("Tên của bạn").fill(name)
        return self

    def button(self, name):
        """The button, or whatever else is pressed, whose name starts with *name*."""
        start = re.compile(f"^{re.escape(name)}")
        roles = (self.page.get_by_role(role, name=start) for role in ("button", "link", "switch"))
        return reduce(Locator.or_, roles).first

    def press(self, name):
        self.button(name).click()

    def confirm(self, name):
        self.press(name)
        self.press("Chắc chưa?")

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def start_bot_game(self):
        self.visit("/play?difficulty=1")
        self.await_turn()
        return self

    def create_room(self):
        self.press("Tạo phòng")
        return self.page.locator(".room-code").inner_text()

    def join(self, code):
        self.page.get_by_label("Mã phòng").fill(code)
        self.press("Vào phòng")

    def say(self, text):
        chat = self.page.get_by_role("textbox", name="Tin nhắn")
        chat.fill(text)
        chat.press("Enter")

    def await_turn(self):
        expect(self.whose).to_have_text("Đến lượt bạn")

    def has_turn(self):
        return self.whose.inner_text() == "Đến lượt bạn"

    def syllable(self):
        return self.page.locator("#syllable").inner_text()

    def answer(self, ending=""):
        """An unused word for the syllable on show."""
        syllable = self.syllable()
        used = self.words.all_text_contents()
        fitting = (word for word in ENDLESS if word.startswith(f"{syllable} "))
        return next(word for word in fitting if word.endswith(ending) and word not in used)

    def enter(self, text):
        self.box.fill(text)
        self.box.press("Enter")

    def await_word(self, word):
        expect(self.words.filter(has_text=re.compile(f"^{word}$"))).to_have_count(1)

    def play(self):
        self.await_turn()
        return self.play_now()

    def play_now(self):
        word = self.answer()
        self.enter(word)
        self.await_word(word)
        return word

    def propose(self):
        """Ask the table for a word that no test's dictionary has."""
        word = f"{self.syllable()} mới"
        self.enter(word)
        self.press("Xin biểu quyết")
        return word

    def switch(self, name, *, on=True):
        self.press(name)
        expect(self.button(name)).to_be_checked(checked=on)

    def open_options(self):
        self.page.get_by_text("Đổi luật").click()

    def make_profile(self, name, animal="Mèo"):
        """From the home screen, and back to it."""
        self.press("Hồ sơ")
        self.page.get_by_role("radio", name=animal).check()
        self.page.get_by_label("Tên của bạn").fill(name)
        self.press("Tạo hồ sơ")
        self.sees("Các ván đã chơi")
        self.press("Quay lại")
        return self

    def list_in_hall(self):
        self.press("Sảnh")
        self.switch("Hiện tên tôi")
        self.sees("(bạn)")
        return self

    def seat_on_one_device(self, *names):
        self.press("Chung máy")
        for place, name in enumerate(names, start=1):
            if place > 2:
                self.press("Thêm người")
            self.page.get_by_role("textbox", name=f"Người thứ {place}").fill(name)
        self.page.get_by_label("Mã PIN").fill(PIN)

    def as_host(self, action, pin=PIN):
        self.press("Quản trò")
        self.page.get_by_label("Mã PIN").fill(pin)
        self.press(action)

    def lose_socket(self, *, for_good=False):
        """From now on the socket carries nothing either way, yet looks open."""
        self.page.evaluate(
            "down => { network.down = down; for (const each of network.sockets) each.dead = true }",
            for_good,
        )

    def stop_time(self):
        """From now on the page's timers run only when the test moves its clock."""
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)

    def come_back(self):
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def sockets_opened(self):
        return self.page.evaluate("network.sockets.length")


def start_room_game(owner, *guests):
    """Seat players who are on the home screen, start, and return them in the order of play."""
    return start_in_room(owner.create_room(), owner, *guests)


def start_in_room(code, owner, *guests):
    for guest in guests:
        guest.join(code)
    return start_when_ready(owner, *guests)


def start_when_ready(owner, *guests):
    for guest in guests:
        guest.press("Sẵn sàng")
        expect(guest.button("Hủy sẵn sàng")).to_be_visible()
    owner.press("Bắt đầu")
    return in_turn_order(owner, *guests)


def in_turn_order(*seated):
    [leader] = [place for place, player in enumerate(seated) if player.has_turn()]
    return seated[leader:] + seated[:leader]
