import { beforeEach, expect, test, vi } from "vitest";
import { type Ticket, Tickets } from "../net/tickets";
import {
  error,
  FakeNetwork,
  gameStarted,
  memorySlot,
  played,
  room,
  watchedRoom,
} from "../testing/fakes";
import { Session } from "./session";

let device = memorySlot<Ticket>();

function openTab(path: string, storage = memorySlot<Ticket>()) {
  const network = new FakeNetwork();
  const session = new Session(network, new Tickets(storage, device));
  session.start(new URL(path, "http://noitu.test"));
  const drop = () => {
    network.socket.onclose?.({ code: 1006 });
    session.connection.wake();
  };
  return { session, network, storage, drop };
}

function inBotGame() {
  const tab = openTab("/play?difficulty=1");
  tab.network.socket.welcome("first");
  tab.network.socket.say(gameStarted());
  return tab;
}

beforeEach(() => {
  vi.useFakeTimers();
  device = memorySlot();
});

test("a reload resumes its game, and starts no second one", () => {
  const { network } = openTab("/play?difficulty=1", inBotGame().storage);
  network.socket.welcome("second", gameStarted());
  expect(network.socket.sent[0]?.value).toMatchObject({ resumeToken: "first" });
  expect(network.socket.requests).toEqual([]);
});

test("an invitation is followed though another room's seat was resumed", () => {
  device.write({ seat: "old", token: "old" });
  const { network } = openTab("/online?code=abc234");
  network.socket.welcome("new", room("ZZZZZZ"));
  expect(network.socket.requests).toMatchObject([{ value: { roomCode: "ABC234" } }]);
});

test("a seat lost long ago is not mentioned to a new visit, but is to a reload", () => {
  const { storage } = inBotGame();
  const [visit, reload] = [openTab("/"), openTab("/", storage)];
  for (const tab of [visit, reload]) tab.network.socket.welcome("new", error("game_already_over"));
  expect(visit.session.state.notice).toBeUndefined();
  expect(reload.session.state.notice).toEqual({ key: "game_already_over" });
  expect(device.read()).toBeUndefined();
});

test("a word lost with its socket is sent again, once", () => {
  const { session, network, drop } = inBotGame();
  expect([session.submit("sinh viên"), session.submit("sinh viên")]).toEqual([true, false]);
  drop();
  network.socket.welcome("second", gameStarted());
  expect(network.socket.requests).toMatchObject([{ value: { word: "sinh viên", turnSeq: 1 } }]);
});

test("a word that did arrive is not sent again", () => {
  const { session, network, drop } = inBotGame();
  session.submit("sinh viên");
  drop();
  network.socket.welcome("second", gameStarted("bot", 2), played("sinh viên", 2));
  expect(network.socket.requests).toEqual([]);
});

test("the queue is joined again after a drop", () => {
  const { session, network, drop } = openTab("/");
  network.socket.welcome("first");
  session.enter({ kind: "match" });
  drop();
  network.socket.welcome("second", error("game_already_over"));
  expect(network.socket.requests).toMatchObject([{ case: "quickMatch" }]);
  expect(session.state.notice).toBeUndefined();
});

test("a tab that slept through losing its seat does not take it back unasked", () => {
  const sleeper = inBotGame();
  openTab("/").network.socket.welcome("second", gameStarted());
  sleeper.drop();
  sleeper.network.socket.onopen?.();
  expect(sleeper.session.state.link.status).toBe("elsewhere");
  expect(sleeper.network.socket.sent).toEqual([]);

  sleeper.session.reconnect();
  sleeper.network.socket.onopen?.();
  expect(sleeper.network.socket.sent[0]?.value).toMatchObject({ resumeToken: "second" });
});

test("of two tabs opened at once, the loser does not start a second game", () => {
  const { network, session } = openTab("/play?difficulty=1", inBotGame().storage);
  network.socket.onclose?.({ code: 1000 });
  expect([session.state.link.status, network.sockets.length]).toEqual(["elsewhere", 1]);
});

test("two tabs in two games each keep their own seat", () => {
  const other = openTab("/");
  const first = inBotGame();
  other.network.socket.welcome("other");
  other.network.socket.say(room("ABC234"));
  first.drop();
  first.network.socket.onopen?.();
  expect(first.network.socket.sent[0]?.value).toMatchObject({ resumeToken: "first" });
});

test("a replay opened in a new tab leaves the seat where it is", () => {
  inBotGame();
  const { network } = openTab("/replay/abc");
  network.socket.welcome("other");
  expect(network.socket.sent[0]?.value).toMatchObject({ resumeToken: "" });
  expect(device.read()?.token).toBe("first");
});

test("a new name is greeted with before the game is asked for", () => {
  const { session, network } = openTab("/");
  network.socket.welcome("first");
  session.prefer({ nickname: "Bình" });
  session.enter({ kind: "create" });
  network.socket.welcome("second");
  expect(network.socket.sent[0]?.value).toMatchObject({ nickname: "Bình", resumeToken: "" });
  expect(network.sockets.map((socket) => socket.requests.length)).toEqual([0, 1]);
});

test("a join during a game becomes watching, on this socket and the next", () => {
  const { session, network, drop } = openTab("/online?code=ABC234");
  network.socket.welcome("first");
  network.socket.say(error("game_in_progress"));
  network.socket.say(watchedRoom("ABC234"));
  expect(network.socket.requests).toMatchObject([{ case: "joinRoom" }, { case: "watchRoom" }]);
  expect([session.state.notice, device.read()]).toEqual([undefined, undefined]);

  drop();
  network.socket.welcome("second", error("game_already_over"), watchedRoom("ABC234"));
  expect(network.socket.requests).toMatchObject([{ case: "watchRoom" }]);
});

test("typing is told at most once in two seconds", () => {
  const { session, network } = openTab("/");
  network.socket.welcome("first", gameStarted("p2"), room("ABC234", "Bình"));
  for (let key = 0; key < 40; key++) {
    session.noteTyping(true);
    vi.advanceTimersByTime(100);
  }
  expect(network.socket.requests).toHaveLength(2);
});

test("what changes while a greeting is on its way is not lost", () => {
  const { session, network } = openTab("/");
  session.presence.setListed(true);
  network.socket.onopen?.();
  session.presence.watchHall(0);
  expect(network.socket.requests).toMatchObject([{ case: "setListed" }, { case: "watchHall" }]);
});

test("a profile that has gone does not cancel the game that a link asked for", () => {
  const { network } = openTab("/play?difficulty=1");
  network.socket.welcome("first", error("unknown_profile"));
  expect(network.socket.requests).toMatchObject([{ case: "startBotGame" }]);
});

test.each([
  ["create", [{ case: "createRoom" }, { value: { wordVotes: true } }]],
  ["match", [{ case: "quickMatch" }]],
] as const)("word votes go on, once, only in a room of one's own making: %s", (kind, requests) => {
  const { session, network } = openTab("/");
  network.socket.welcome("first");
  session.enter({ kind });
  network.socket.say(room("ABC234"));
  network.socket.say(room("ABC234", "Bình"));
  expect(network.socket.requests).toMatchObject(requests);
});
