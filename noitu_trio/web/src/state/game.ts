/** One game as this player has heard it. */
import {
  type GameStarted,
  type Hint,
  type MoveRejected,
  type PlayerEliminated,
  RejectReason,
  type TurnUpdate,
  type Typing,
} from "../wire";
import { entryOf, playerOf, type Story } from "./story";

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
    clockRestarted: message.clockRestarted,
  };
}

export function updated(game: Game, message: TurnUpdate): Game {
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

/** Hand the word in flight back to the player, to edit or send again. */
export function returned(game: Game, rejection?: MoveRejected): Game {
  if (game.sent === undefined) return game;
  return { ...game, sent: undefined, returned: { typed: game.sent, rejection } };
}

/** A replayed game, with what only this page knew of it from before the socket dropped. */
export function resumed(replay: Game, before: Game | undefined): Game {
  if (!before || before.chain[0]?.word !== replay.chain[0]?.word) return replay;
  const sameTurn = before.turn.seq === replay.turn.seq;
  return {
    ...replay,
    ...(sameTurn && { sent: before.sent, returned: before.returned }),
    setbacks: before.setbacks.filter(({ playerId }) => playerOf(replay, playerId)?.eliminated),
  };
}

export function isAgainstBot(game: Game): boolean {
  return playerOf(game, BOT_ID) !== undefined;
}

export function isAlive(game: Game): boolean {
  return game.players.some((player) => player.isMe && !player.eliminated);
}

export function isReportable(rejection: MoveRejected): boolean {
  return rejection.reason === RejectReason.NOT_IN_DICTIONARY;
}

/** Names the player's present or coming turn, so that it changes just when that turn has passed. */
export function draftKey(game: Game): string {
  return `${game.chain[0]?.word}/${game.chain.filter(({ played }) => played?.byMe).length}`;
}
