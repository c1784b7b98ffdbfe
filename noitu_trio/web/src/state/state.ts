/** Everything that the page shows. `hearing.ts` has what each message does to it. */
import type { Link } from "../net/connection";
import type { GameOver, Hall, History, Invitation, ProfileState, RoomState } from "../wire";
import { type Chat, NO_CHAT } from "./chat";
import type { Game } from "./game";
import type { Wish } from "./wish";

export interface State {
  link: Link;
  /** The page is on its way to a seat, so the home screen would only flash by. */
  arriving: boolean;
  wish?: Wish;
  /** The address of the page that covers the home screen, the lobby or a result. */
  page?: string;
  /** The room in which the player sits, or that they watch. */
  room?: RoomState;
  chat: Chat;
  /** The running game, or with `result` the one that has just ended. */
  game?: Game;
  result?: GameOver;
  /** The last word that the server took a report of. */
  reported?: string;
  /** An error's key, in an object of its own so that a repeat shows again. */
  /** `held` is what the player asked for, and can have by leaving their game. */
  notice?: { key: string; held?: Wish };
  profile?: ProfileState;
  history?: History;
  hall?: Hall;
  /** What the hall calls this player. */
  hallId?: string;
  /** Those still open, sent or received. */
  invitations: Invitation[];
}

export const INITIAL: State = {
  link: { status: "connecting" },
  arriving: false,
  chat: NO_CHAT,
  invitations: [],
};

export function runningGame(state: State): Game | undefined {
  return state.result ? undefined : state.game;
}

export function mySeat(state: State) {
  return state.room?.players.find((seat) => seat.isMe);
}

export function isSeated(state: State): boolean {
  return Boolean(state.room ? mySeat(state) : runningGame(state));
}

export function isWatching(state: State): boolean {
  return state.room !== undefined && !mySeat(state);
}

export function isOnline(state: State): boolean {
  return state.link.status === "online";
}

export function unseated(state: State): State {
  return { ...state, room: undefined, chat: NO_CHAT, game: undefined, result: undefined };
}

/** Whether the player has just come to own a new room, by asking for one or by an invitation. */
export function hasOpenedRoom(before: State, after: State): boolean {
  const isNew = after.room?.roomCode !== before.room?.roomCode;
  return isNew && before.wish?.kind !== "match" && mySeat(after)?.isOwner === true;
}
