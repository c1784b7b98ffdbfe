import { expect, test } from "vitest";
import { isLoopback, roomWish, wishOfLink } from "./wish";

test.each([
  ["/play?difficulty=3", { kind: "bot", level: 3 }],
  ["/play/?difficulty=1&fbclid=x", { kind: "bot", level: 1 }],
  ["/play?difficulty=100", { kind: "bot", level: 100 }],
  ["/play?difficulty=9", "unknown_difficulty"],
  ["/online?code=abc234&utm_source=zalo", { kind: "join", code: "ABC234" }],
  ["/watch?code=abc234", { kind: "watch", code: "ABC234" }],
  ["/online", undefined],
  ["/?code=ABC234", undefined],
])("the link %s", (path, wish) => {
  expect(wishOfLink(new URL(path, "http://noitu.test"))).toEqual(wish);
});

test.each([" abc-234 ", "ABC 234", "http://noitu.test/online?code=ABC234&x=1"])(
  "%j is a room code",
  (text) => expect(roomWish(text)).toEqual({ kind: "join", code: "ABC234" }),
);

test("only names for the device itself are loopback", () => {
  const own = ["localhost", "game.localhost", "127.0.0.1", "127.8.0.1", "[::1]", "0.0.0.0"];
  const shared = ["192.168.1.5", "localhost.example", "127.0.0.1.example", "[fe80::1]"];
  expect([...own, ...shared].filter(isLoopback)).toEqual(own);
});
