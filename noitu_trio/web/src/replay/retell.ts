/** From a stored game to what a live one would have shown. */
import { create } from "@bufbuild/protobuf";
import type { Rules } from "../state/rules";
import { entryOf, playerOf, type Story } from "../state/story";
import { LEVELS, type Level } from "../state/wish";
import {
  Difficulty,
  GameEndReason,
  PlayedWordSchema,
  type PlayerScore,
  PlayerScoreSchema,
  PointKind,
  SenseSchema,
} from "../wire";
import type { Step, StoredGame } from "./api";

/** The JSON names an enum's value in lower case. One that this page lacks is unspecified. */
function named<Value>(values: Record<string, Value | string>, name: string): Value {
  return (values[name.toUpperCase()] ?? 0) as Value;
}

export const reasonOf = (name: string) => named<GameEndReason>(GameEndReason, name);

export function levelOf(game: StoredGame): Level | undefined {
  return LEVELS.find((level) => level === named(Difficulty, game.bot ?? ""));
}

export function rulesOf({ rules }: StoredGame): Rules {
  return {
    turnLimitMs: rules.turn_limit_ms,
    twoSyllablesOnly: rules.two_syllables_only,
    noKillingWords: rules.no_killing_words,
    lives: rules.lives,
    wordVotes: rules.word_votes,
  };
}

export function standingsOf(game: StoredGame, deletedName: string): PlayerScore[] {
  return game.players.map(({ seat, name, look, score, rank }) =>
    create(PlayerScoreSchema, {
      playerId: seat,
      name: name || deletedName,
      look: look ?? undefined,
      score,
      rank,
    }),
  );
}

function tell(story: Story, step: Step): void {
  const playerId = step.seat;
  const player = playerOf(story, playerId);
  const after = story.chain.length - 1;
  if (step.kind === "opening") {
    const meanings = step.meanings.map((meaning) => create(SenseSchema, meaning));
    story.chain.push({ word: step.word, meanings });
  } else if (step.kind === "word") {
    const parts = Object.entries(step.parts)
      .filter(([, value]) => value > 0)
      .map(([name, value]) => ({ kind: named<PointKind>(PointKind, name), value }));
    const played = create(PlayedWordSchema, { ...step, playerId, parts });
    story.chain.push({ ...entryOf(played), tookMs: step.took_ms });
    if (player) player.score += step.points;
  } else if (step.kind === "skipped") {
    story.setbacks.push({ kind: "skipped", after, playerId, reason: GameEndReason.UNSPECIFIED });
  } else {
    const kind = step.kind === "out" ? "out" : "lifeLost";
    story.setbacks.push({ kind, after, playerId, reason: reasonOf(step.reason) });
    if (!player) return;
    player.eliminated = kind === "out";
    player.lives = player.eliminated ? 0 : player.lives - 1;
  }
}

/** The game as it stood after the step at `place`. */
export function storyAt(game: StoredGame, standings: PlayerScore[], place: number): Story {
  const lives = game.rules.lives > 1 ? game.rules.lives : 0;
  const seats = [...game.steps, ...game.players].map(({ seat }) => seat);
  // In order of play, which gives away no result.
  const players = standings
    .map((player) => ({ ...player, score: 0, lives }))
    .sort((one, other) => seats.indexOf(one.playerId) - seats.indexOf(other.playerId));
  const story: Story = { chain: [], setbacks: [], players };
  for (const step of game.steps.slice(0, place + 1)) tell(story, step);
  return story;
}
