/** The server's JSON about finished games. */
import { useLayoutEffect, useState } from "preact/hooks";

interface Meaning {
  pos: string;
  gloss: string;
  source: string;
}

export type Step = { at: number; seat: string } & (
  | { kind: "opening"; word: string; meanings: Meaning[] }
  | {
      kind: "word";
      word: string;
      meanings: Meaning[];
      points: number;
      parts: Record<string, number>;
      took_ms: number;
      hinted: boolean;
      voted: boolean;
    }
  | { kind: "life_lost" | "out"; reason: string }
  | { kind: "skipped" }
);

export interface StoredGame {
  began_at: number;
  bot: string | null;
  rules: {
    turn_limit_ms: number;
    two_syllables_only: boolean;
    no_killing_words: boolean;
    lives: number;
    word_votes: boolean;
  };
  winner: string | null;
  reason: string;
  players: {
    seat: string;
    name: string;
    look: { colour: number; avatar: number } | null;
    score: number;
    rank: number;
  }[];
  steps: Step[];
}

export interface Note {
  /** A place among the played words. One past the last is the turn that ended the game. */
  move: number;
  seat: string;
  kind: "missed" | "given_away";
  better: string;
  wins_in: number | null;
}

export interface Findings {
  notes: Note[];
  syllable: string;
  answers: string[];
  same_dictionary: boolean;
  searched: boolean;
}

export type Answer<Body> =
  { status: "loading" | "missing" | "busy" | "failed" } | { status: "ready"; body: Body };

async function get<Body>(path: string): Promise<Answer<Body>> {
  try {
    const response = await fetch(`/api/games/${path}`);
    if (response.ok) return { status: "ready", body: await response.json() };
    if (response.status === 404) return { status: "missing" };
    return { status: response.headers.has("retry-after") ? "busy" : "failed" };
  } catch {
    return { status: "failed" };
  }
}

/** The answer for a path that never changes, and a way to ask again. */
export function useAnswer<Body>(path: string): [Answer<Body>, () => void] {
  const [answer, setAnswer] = useState<Answer<Body>>({ status: "loading" });
  const ask = () => {
    setAnswer({ status: "loading" });
    void get<Body>(path).then(setAnswer);
  };
  useLayoutEffect(ask, []);
  return [answer, ask];
}
