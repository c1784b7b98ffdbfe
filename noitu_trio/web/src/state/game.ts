/** One game as this player has heard it. */
import {
  type FreshStart,
  GameEndReason,
  type GameStarted,
  type Hint,
  type MoveRejected,
  type PlayerEliminated,
  RejectReason,
  type TurnUpdate,
  type Typing,
  type Vote,
  VoteState,
} from "../wire";
import { PLAIN_RULES, type Rules } from "./rules";
import { entryOf, playerOf, type Setback, type Story } from "./story";

export const BOT_ID = "bot";

export interface Turn {
  syllable: string;
  mine: boolean;
  playerId: string;
  deadlineMs: number;
  seq: number;
}

export interface Game extends Story {
  turn: Turn;
  turnLimitMs: number;
  rules: Rules;
  /** This page plays every seat. */
  oneDevice: boolean;
  /** The open vote. */
  vote?: Vote;
  /** The table has turned down a word this turn, and will hear no other. */
  votedDown?: boolean;
  /** The server was away, and gave this turn a full clock again. */
  clockRestarted: boolean;
  /** The answer that the player asked for this turn. */
  hint?: string;
  /** The latest word on who is typing, which lapses where it is shown. */
  typing?: Typing;
  /** A word handed in this turn and not yet answered. */
  sent?: string;
  /** A word that came back this turn. It has no rejection if the server never looked at it. */
  returned?: { typed: string; rejection?: MoveRejected };
}

const NEW_TURN = {
  sent: undefined,
  returned: undefined,
  hint: undefined,
  votedDown: false,
  typing: undefined,
  clockRestarted: false,
};

function turnOf(message: GameStarted | TurnUpdate): Turn {
  return {
    syllable: message.currentSyllable,
    mine: message.myTurn,
    playerId: message.turnPlayerId,
    deadlineMs: Number(message.deadlineUnixMs),
    seq: message.turnSeq,
  };
}

export function started(message: GameStarted): Game {
  return {
    chain: [{ word: message.openingWord, meanings: message.openingMeanings }],
    setbacks: [],
    players: message.players,
    turn: turnOf(message),
    turnLimitMs: message.turnLimitMs,
    rules: message.rules ?? PLAIN_RULES,
    oneDevice: message.oneDevice,
    clockRestarted: message.clockRestarted,
  };
}

const COSTS_A_LIFE = [GameEndReason.TIMEOUT, GameEndReason.NO_LEGAL_MOVE];

function startedAfresh(game: Game, start: FreshStart): Game {
  const { playerId, reason } = start;
  const chain = [...game.chain, { word: start.openingWord, meanings: start.openingMeanings }];
  const theirs = game.setbacks.filter((setback) => setback.playerId === playerId);
  if (theirs.some(({ kind }) => kind === "out")) return { ...game, chain };
  // A resume replays no eliminations, so the last life is found by counting.
  const survives = COSTS_A_LIFE.includes(reason) && theirs.length + 1 < game.rules.lives;
  const kind = survives ? "lifeLost" : "out";
  const setback: Setback = { kind, after: game.chain.length - 1, playerId, reason };
  return { ...game, chain, setbacks: [...game.setbacks, setback] };
}

export function updated(before: Game, message: TurnUpdate): Game {
  const game = message.freshStart ? startedAfresh(before, message.freshStart) : before;
  return {
    ...game,
    ...(message.turnSeq !== game.turn.seq && NEW_TURN),
    chain: message.played ? [...game.chain, entryOf(message.played)] : game.chain,
    // Only a game's first message says how its players look.
    players: message.players.map((row) => ({ ...row, look: playerOf(game, row.playerId)?.look })),
    turn: turnOf(message),
  };
}

export function eliminated(game: Game, player: PlayerEliminated): Game {
  const { playerId, reason, suggestions } = player;
  const after = game.chain.length - 1;
  return {
    ...game,
    setbacks: [...game.setbacks, { kind: "out", after, playerId, reason, suggestions }],
  };
}

export function hinted(game: Game, { word, turnSeq }: Hint): Game {
  return turnSeq === game.turn.seq ? { ...game, hint: word } : game;
}

export function voted(game: Game, vote: Vote): Game {
  const votedDown = game.votedDown || (vote.word !== "" && vote.state === VoteState.FAILED);
  return { ...game, votedDown, vote: vote.state === VoteState.OPEN ? vote : undefined };
}

/** Hand the word in flight back to the player, to edit or send again. */
export function returned(game: Game, rejection?: MoveRejected): Game {
  if (game.sent === undefined) return game;
  return { ...game, sent: undefined, returned: { typed: game.sent, rejection } };
}

/** A replayed game, with what only this page knew of it from before the socket dropped. */
export function resumed(replay: Game, before: Game | undefined): Game {
  if (!before || before.chain[0]?.word !== replay.chain[0]?.word) return replay;
  const outs = before.setbacks.filter(
    ({ kind, playerId }) => kind === "out" && playerOf(replay, playerId)?.eliminated,
  );
  const isNews = ({ kind, playerId }: Setback) =>
    kind !== "out" || !outs.some((out) => out.playerId === playerId);
  const sameTurn = before.turn.seq === replay.turn.seq;
  return {
    ...replay,
    ...(sameTurn && { sent: before.sent, returned: before.returned, votedDown: before.votedDown }),
    setbacks: [...replay.setbacks.filter(isNews), ...outs],
  };
}

export function isAgainstBot(game: Game): boolean {
  return playerOf(game, BOT_ID) !== undefined;
}

export function isAlive(game: Game): boolean {
  return game.oneDevice || game.players.some((player) => player.isMe && !player.eliminated);
}

/** Whether this page answers for a player. */
export function speaksFor(game: Game, playerId: string): boolean {
  return game.oneDevice || playerOf(game, playerId)?.isMe === true;
}

export function isUnknownWord(rejection: MoveRejected): boolean {
  return rejection.reason === RejectReason.NOT_IN_DICTIONARY;
}

/** Names the player's present or coming turn, so that it changes just when that turn has passed. */
export function draftKey(game: Game): string {
  const mine = [
    ...game.chain.filter(({ played }) => played?.byMe),
    ...game.setbacks.filter(({ playerId }) => speaksFor(game, playerId)),
  ];
  return `${game.chain[0]?.word}/${game.oneDevice ? game.turn.seq : mine.length}`;
}
