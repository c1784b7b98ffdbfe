/** Ways into a game, and the links that stand for them. */
import { Difficulty, type Request } from "../wire";
import type { Rules } from "./rules";

export const LEVELS = [
  Difficulty.EASY,
  Difficulty.MEDIUM,
  Difficulty.HARD,
  Difficulty.MASTER,
] as const;
export type Level = (typeof LEVELS)[number];

/** What the player asked for. It is asked again on each new socket until granted or refused. */
export type Wish =
  | { kind: "bot"; level: Level }
  | { kind: "join" | "watch"; code: string }
  | { kind: "create" }
  | { kind: "match" }
  | { kind: "device"; names: string[]; pin: string; rules: Rules };

const MAX_CODE_LENGTH = 16;

/** A room by its code as people type it, or by a whole invitation pasted in its place. */
export function roomWish(text: string, kind: "join" | "watch" = "join"): Wish {
  const code = /[?&]code=([^&#]*)/.exec(text)?.[1] ?? text;
  const plain = code.toUpperCase().replace(/[^A-Z0-9]/g, "");
  return { kind, code: plain.slice(0, MAX_CODE_LENGTH) };
}

export function requestFor(wish: Wish): Request {
  switch (wish.kind) {
    case "bot":
      return { case: "startBotGame", value: { difficulty: wish.level } };
    case "join":
      return { case: "joinRoom", value: { roomCode: wish.code } };
    case "watch":
      return { case: "watchRoom", value: { roomCode: wish.code } };
    case "device": {
      const { names, pin, rules } = wish;
      return { case: "startDeviceGame", value: { names, pin, rules } };
    }
    case "create":
      return { case: "createRoom", value: {} };
    case "match":
      return { case: "quickMatch", value: {} };
  }
}

/** What opening an address asks for: a wish, nothing, or a level that does not exist. */
export function wishOfLink(url: URL): Wish | "unknown_difficulty" | undefined {
  const path = url.pathname.replace(/\/$/, "");
  const difficulty = url.searchParams.get("difficulty");
  const code = url.searchParams.get("code");
  if (path === "/play" && difficulty) {
    const level = LEVELS.find((known) => String(known) === difficulty);
    return level ? { kind: "bot", level } : "unknown_difficulty";
  }
  if (path === "/watch" && code) return roomWish(code, "watch");
  return path === "/online" && code ? roomWish(code) : undefined;
}

export const roomPath = (code: string) => `/online?code=${code}`;
export const watchPath = (code: string) => `/watch?code=${code}`;
export const botPath = (level: Level) => `/play?difficulty=${level}`;

/** Whether a link to this host name would only ever reach the device that opens it. */
export function isLoopback(hostname: string): boolean {
  return /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);
}
