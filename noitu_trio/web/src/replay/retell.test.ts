import { expect, test } from "vitest";
import { GameEndReason, PointKind } from "../wire";
import type { StoredGame } from "./api";
import { standingsOf, storyAt } from "./retell";

const word = { at: 0, meanings: [], took_ms: 900, hinted: false, voted: false };
const game = {
  rules: { lives: 2 },
  players: [
    { seat: "p1", name: "An", look: null, score: 0, rank: 1 },
    { seat: "p2", name: "", look: null, score: 12, rank: 2 },
  ],
  steps: [
    { ...word, kind: "opening", seat: "", word: "học sinh" },
    {
      ...word,
      kind: "word",
      seat: "p2",
      word: "sinh viên",
      points: 12,
      parts: { base: 10, chain: 0, speed: 2 },
    },
    { kind: "life_lost", at: 0, seat: "p1", reason: "timeout" },
    { ...word, kind: "opening", seat: "", word: "bàn ghế" },
    { kind: "out", at: 0, seat: "p2", reason: "a_newer_reason" },
  ],
} as StoredGame;
const at = (place: number) => storyAt(game, standingsOf(game, "gone"), place);

test("scores and lives are those of the step, in order of play", () => {
  const rows = (place: number) => at(place).players.map((row) => [row.name, row.score, row.lives]);
  expect(rows(0)).toEqual([
    ["gone", 0, 2],
    ["An", 0, 2],
  ]);
  expect(rows(2)).toEqual([
    ["gone", 12, 2],
    ["An", 0, 1],
  ]);
});

test("a score's empty parts are left out", () => {
  const kinds = at(1).chain[1]?.played?.parts.map(({ kind }) => kind);
  expect(kinds).toEqual([PointKind.BASE, PointKind.SPEED]);
});

test("setbacks follow their words, whatever their reason", () => {
  expect(at(4).setbacks).toMatchObject([
    { kind: "lifeLost", after: 1, reason: GameEndReason.TIMEOUT },
    { kind: "out", after: 2, reason: GameEndReason.UNSPECIFIED },
  ]);
});
