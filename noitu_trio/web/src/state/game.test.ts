import { expect, test } from "vitest";
import { heard, type Said } from "../testing/fakes";
import { GameEndReason, VoteState } from "../wire";
import { draftKey, type Game } from "./game";
import { greet, hear } from "./hearing";
import { INITIAL } from "./state";

const players = [{ playerId: "p1", isMe: true }, { playerId: "p2" }, { playerId: "p3" }];
const begun = (more = {}): Said => ({
  case: "gameStarted",
  value: { openingWord: "học sinh", turnSeq: 1, players, rules: { lives: 2 }, ...more },
});
const stateOf = (...messages: Said[]) => messages.map(heard).reduce(hear, INITIAL);
const gameOf = (...messages: Said[]) => stateOf(...messages).game as Game;

function freshStart(reason = GameEndReason.TIMEOUT, eliminated = false): Said {
  const rows = players.map((row) => ({ ...row, eliminated: eliminated && row.isMe }));
  return {
    case: "turnUpdate",
    value: { freshStart: { openingWord: "bàn ghế", playerId: "p1", reason }, players: rows },
  };
}

const out: Said = { case: "playerEliminated", value: { playerId: "p1", suggestions: ["ghế đá"] } };
const kinds = (game?: Game) => game?.setbacks.map(({ kind }) => kind);

test("the last life is told once, live or in a resume's replay", () => {
  const last = freshStart(GameEndReason.NO_LEGAL_MOVE, true);
  const live = stateOf(begun(), freshStart(), out, last);
  const replay = [begun(), freshStart(), last].map(heard);
  for (const { game } of [live, greet(INITIAL, replay, true), greet(live, replay, true)]) {
    expect([kinds(game), game?.chain.length]).toEqual([["lifeLost", "out"], 3]);
  }
});

test("resigning costs every life", () => {
  expect(kinds(gameOf(begun(), freshStart(GameEndReason.RESIGNED)))).toEqual(["out"]);
});

test("a draft goes with a life", () => {
  expect(draftKey(gameOf(begun(), freshStart()))).not.toBe(draftKey(gameOf(begun())));
});

test("on one device a draft goes with a skipped turn, but not with a vote's pause", () => {
  const keyAfter = (turnSeq: number) =>
    draftKey(gameOf(begun({ oneDevice: true }), { case: "turnUpdate", value: { turnSeq } }));
  const first = draftKey(gameOf(begun({ oneDevice: true })));
  expect([keyAfter(1) === first, keyAfter(2) === first]).toEqual([true, false]);
});

test.each([
  [VoteState.FAILED, true],
  [VoteState.VOID, false],
])("a word's vote that ends in state %i spends the turn's proposal: %s", (state, spent) => {
  const votes = [VoteState.OPEN, state].map(
    (each): Said => ({ case: "vote", value: { word: "sinh tố", state: each } }),
  );
  expect(gameOf(begun(), ...votes)).toMatchObject({ vote: undefined, votedDown: spent });
});
