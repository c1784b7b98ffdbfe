/** One game as this player has heard it. */
import {
  type GameStarted,
  type MoveRejected,
  type PlayedWord,
  type PlayerEliminated,
  type PlayerScore,
  RejectReason,
  type Sense,
  type TurnUpdate,
} from "../wire";

export const BOT_ID = "bot";

export interface Turn {
  syllable: string;
  mine: boolean;
  playerId: string;
  deadlineMs: number;
  seq: number;
}

export interface Game {
  opening: { word: string; meanings: Sense[] };
  words: PlayedWord[];
  /** Who went out, and after how many played words. */
  exits: { after: number; player: PlayerEliminated }[];
  players: PlayerScore[];
  turn: Turn;
  turnLimitMs: number;
  /** A word handed in this turn and not yet answered. */
  sent?: string;
  /** A word that came back this turn. It has no rejection if the server never looked at it. */
  returned?: { typed: string; rejection?: MoveRejected };
}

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
    opening: { word: message.openingWord, meanings: message.openingMeanings },
    words: [],
    exits: [],
    players: message.players,
    turn: turnOf(message),
    turnLimitMs: message.turnLimitMs,
  };
}

export function updated(game: Game, message: TurnUpdate): Game {
  return {
    ...game,
    ...(message.turnSeq !== game.turn.seq && { sent: undefined, returned: undefined }),
    words: message.played ? [...game.words, message.played] : game.words,
    players: message.players,
    turn: turnOf(message),
  };
}

export function eliminated(game: Game, player: PlayerEliminated): Game {
  return { ...game, exits: [...game.exits, { after: game.words.length, player }] };
}

/** Hand the word in flight back to the player, to edit or send again. */
export function returned(game: Game, rejection?: MoveRejected): Game {
  if (game.sent === undefined) return game;
  return { ...game, sent: undefined, returned: { typed: game.sent, rejection } };
}

/** A replayed game, with what only this page knew of it from before the socket dropped. */
export function resumed(replay: Game, before: Game | undefined): Game {
  if (before?.opening.word !== replay.opening.word) return replay;
  const sameTurn = before.turn.seq === replay.turn.seq;
  return {
    ...replay,
    ...(sameTurn && { sent: before.sent, returned: before.returned }),
    exits: before.exits.filter(({ player }) => playerOf(replay, player.playerId)?.eliminated),
  };
}

export function playerOf(game: Game, playerId: string): PlayerScore | undefined {
  return game.players.find((player) => player.playerId === playerId);
}

export function isAlive(game: Game): boolean {
  return game.players.some((player) => player.isMe && !player.eliminated);
}

export function isReportable(rejection: MoveRejected): boolean {
  return rejection.reason === RejectReason.NOT_IN_DICTIONARY;
}

/** Names the player's present or coming turn, so that it changes just when that turn has passed. */
export function draftKey(game: Game): string {
  return `${game.opening.word}/${game.words.filter((word) => word.byMe).length}`;
}
