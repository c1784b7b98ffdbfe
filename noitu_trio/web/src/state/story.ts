/** What has happened in a game, in the shape that both a live game and a replay are drawn from. */
import type { GameEndReason, PlayedWord, PlayerScore, Sense } from "../wire";

/** A word of the chain. An opening is one that nobody `played`. */
export interface Entry {
  word: string;
  meanings: Sense[];
  played?: PlayedWord;
  tookMs?: number;
}

export interface Setback {
  kind: "out" | "lifeLost" | "skipped";
  /** The place in the chain of the word that it followed. */
  after: number;
  playerId: string;
  reason: GameEndReason;
  /** Answers that were open, if the server told this page. */
  suggestions?: string[];
}

export interface Story {
  chain: Entry[];
  setbacks: Setback[];
  players: PlayerScore[];
}

export const entryOf = (played: PlayedWord): Entry => ({
  word: played.word,
  meanings: played.meanings,
  played,
});

export function playerOf(story: Story, playerId: string): PlayerScore | undefined {
  return story.players.find((player) => player.playerId === playerId);
}

export function nameOf(story: Story, playerId: string): string {
  return playerOf(story, playerId)?.name ?? "";
}

/** The length as the server counts it: the first opening, and every word played. */
export function chainLength(story: Story): number {
  return 1 + story.chain.filter((entry) => entry.played).length;
}
