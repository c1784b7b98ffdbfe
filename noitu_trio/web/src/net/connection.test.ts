import { beforeEach, expect, test, vi } from "vitest";
import { error, FakeNetwork, gameStarted } from "../testing/fakes";
import {
  ANSWER_WITHIN_MS,
  Connection,
  type Link,
  MAX_REFUSALS,
  OPEN_WITHIN_MS,
  WAKE_ANSWER_WITHIN_MS,
} from "./connection";

let network: FakeNetwork;
let connection: Connection;
let link: Link;
let greetings: unknown[][];

async function failAttempts(count: number): Promise<void> {
  for (let attempt = 0; attempt < count; attempt++) {
    network.socket.onclose?.({ code: 1006 });
    await vi.advanceTimersToNextTimerAsync();
  }
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.clearAllTimers();
  network = new FakeNetwork();
  greetings = [];
  connection = new Connection(
    {
      hello: () => ({ resumeToken: "", nickname: "An", behind: [] }),
      greeted: (messages) => greetings.push(messages.map((message) => message.case)),
      heard() {},
      linkChanged(changed) {
        link = changed;
      },
    },
    network,
  );
  connection.open();
});

test("a replay is handed over whole, and no request goes out before it", () => {
  expect(connection.send({ case: "resign", value: {} })).toBe(false);
  network.socket.welcome("token", gameStarted());
  expect(greetings).toEqual([["welcome", "gameStarted"]]);
  expect(connection.send({ case: "resign", value: {} })).toBe(true);
});

test("a socket that answers its pings is kept", () => {
  network.socket.welcome("token");
  for (let ping = 0; ping < 20; ping++) {
    vi.advanceTimersToNextTimer();
    network.socket.pong();
  }
  expect(network.sockets).toHaveLength(1);
});

test("a socket that falls silent is replaced", () => {
  network.socket.welcome("token");
  vi.advanceTimersByTime(ANSWER_WITHIN_MS + 250);
  expect(network.sockets.map((socket) => socket.closed)).toEqual([true, false]);
});

test("a socket that never opens is replaced", () => {
  vi.advanceTimersByTime(OPEN_WITHIN_MS + 250);
  expect(network.sockets).toHaveLength(2);
});

test("waking gives a silent socket only a moment", () => {
  network.socket.welcome("token");
  connection.wake();
  vi.advanceTimersByTime(WAKE_ANSWER_WITHIN_MS + 250);
  expect(network.sockets).toHaveLength(2);
});

test("waking does not wait out a retry's delay", () => {
  network.socket.onclose?.({ code: 1006 });
  connection.wake();
  expect(network.sockets).toHaveLength(2);
});

test.each([1001, 1006, 1011])("close %i is followed by a new socket", (code) => {
  network.socket.welcome("token");
  network.socket.onclose?.({ code });
  vi.advanceTimersByTime(250);
  expect(network.sockets).toHaveLength(2);
});

test.each([
  [1000, { status: "elsewhere" }],
  [1008, { status: "refused", reason: "protocol_version_mismatch" }],
])("close %i is final, even on waking", (code, expected) => {
  network.socket.say(error("protocol_version_mismatch"));
  network.socket.onclose?.({ code });
  connection.wake();
  vi.advanceTimersByTime(600_000);
  expect(link).toEqual(expected);
  expect(network.sockets).toHaveLength(1);
});

test("a running server that keeps turning the socket away is a refusal", async () => {
  await failAttempts(20);
  expect(link).toEqual({ status: "refused", reason: "socket_refused" });
  expect(network.sockets).toHaveLength(MAX_REFUSALS);
});

test("a server that cannot be reached is waited for", async () => {
  network.isUp = false;
  await failAttempts(20);
  network.socket.welcome("token");
  expect(link.status).toBe("online");
});
