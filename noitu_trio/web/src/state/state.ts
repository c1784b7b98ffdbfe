/** Everything that the page shows, and how each message from the server changes it. */
import type { Link } from "../net/connection";
import type { ChatMessage, GameOver, GameStarted, Heard, RoomState } from "../wire";
import { BOT_ID, eliminated, type Game, hinted, resumed, returned, started, updated } from "./game";
import { chainLength } from "./story";
import type { Wish } from "./wish";

export const MAX_CHAT_LINES = 100;

export interface State {
  link: Link;
  /** The page is on its way to a seat, so the home screen would only flash by. */
  arriving: boolean;
  wish?: Wish;
  /** The address of the page that covers the home screen, the lobby or a result. */
  page?: string;
  room?: RoomState;
  chat: ChatMessage[];
  /** The running game, or with `result` the one that has just ended. */
  game?: Game;
  result?: GameOver;
  /** The last word that the server took a report of. */
  reported?: string;
  /** An error's key, in an object of its own so that a repeat shows again. */
  notice?: { key: string };
}

export const INITIAL: State = { link: { status: "connecting" }, arriving: false, chat: [] };

export function runningGame(state: State): Game | undefined {
  return state.result ? undefined : state.game;
}

export function isSeated(state: State): boolean {
  return Boolean(state.room ?? runningGame(state));
}

export function unseated(state: State): State {
  return { ...state, room: undefined, chat: [], game: undefined, result: undefined };
}

function settled(state: State): State {
  return { ...state, wish: undefined, arriving: false };
}

function inGame(state: State, change: (game: Game) => Game): State {
  return state.game ? { ...state, game: change(state.game) } : state;
}

function inRoom(state: State, room: RoomState): State {
  const { wish } = state;
  const moved = state.room && state.room.roomCode !== room.roomCode;
  const next = { ...state, room, ...(moved && { game: undefined, result: undefined }) };
  const wantsAnother =
    wish?.kind === "bot" || (wish?.kind === "join" && wish.code !== room.roomCode);
  return wantsAnother ? next : settled(next);
}

function gameStarted(state: State, message: GameStarted): State {
  const next = { ...state, game: started(message), result: undefined, page: undefined };
  if (!message.players.some((player) => player.playerId === BOT_ID)) return next;
  return { ...(state.wish?.kind === "bot" ? settled(next) : next), room: undefined, chat: [] };
}

function failed(state: State, key: string): State {
  const told = { ...settled(state), notice: { key } };
  if (key === "kicked" || key === "room_idle_closed") return unseated(told);
  return key === "too_fast" || key === "busy" ? inGame(told, returned) : told;
}

export function hear(state: State, message: Heard): State {
  switch (message.case) {
    case "roomState":
      return inRoom(state, message.value);
    case "chatHistory":
      return { ...state, chat: message.value.messages };
    case "chatMessage":
      return { ...state, chat: [...state.chat, message.value].slice(-MAX_CHAT_LINES) };
    case "gameStarted":
      return gameStarted(state, message.value);
    case "turnUpdate":
      return inGame(state, (game) => updated(game, message.value));
    case "moveRejected":
      return inGame(state, (game) => returned(game, message.value));
    case "playerEliminated":
      return inGame(state, (game) => eliminated(game, message.value));
    case "hint":
      return inGame(state, (game) => hinted(game, message.value));
    case "gameOver":
      return { ...state, result: message.value };
    case "wordReported":
      return { ...state, reported: message.value.word };
    case "error":
      return failed(state, message.value.code);
    default:
      return state;
  }
}

/**
 * The state after a new socket's greeting, which replaces all that we knew of the seat.
 * A refused resume is explained only to a player who `expectedSeat`.
 */
export function greet(state: State, messages: Heard[], expectedSeat: boolean): State {
  const before =
    state.notice?.key === "server_restarting" ? { ...state, notice: undefined } : state;
  const refusal = messages.find((message) => message.case === "error");
  const after = messages.filter((message) => message !== refusal).reduce(hear, unseated(before));
  const arriving = after.arriving && after.wish !== undefined;
  if (after.game) return { ...after, arriving, game: resumed(after.game, before.game) };
  if (after.room) {
    const heardItAll = before.game && after.result?.chainLength === chainLength(before.game);
    return { ...after, arriving, game: heardItAll ? before.game : undefined };
  }
  if (!expectedSeat) return { ...before, arriving };
  return { ...after, arriving, notice: refusal && { key: refusal.value.code } };
}
