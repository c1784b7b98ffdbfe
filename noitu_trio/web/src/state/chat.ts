/** A room's chat, less the lines of the seats that this player has muted. */
import type { ChatMessage, PlayerSlot } from "../wire";

export const MAX_CHAT_LINES = 100;

export interface Chat {
  lines: ChatMessage[];
  muted: { playerId: string; name: string }[];
  /** When muted lines were said. They lose their seat's id once their speaker has left. */
  mutedTimes: bigint[];
}

export const NO_CHAT: Chat = { lines: [], muted: [], mutedTimes: [] };

function isMuted(chat: Chat, line: ChatMessage): boolean {
  return line.playerId
    ? chat.muted.some(({ playerId }) => playerId === line.playerId)
    : chat.mutedTimes.includes(line.sentUnixMs);
}

export function shownLines(chat: Chat): ChatMessage[] {
  return chat.lines.filter((line) => !isMuted(chat, line));
}

export function withLine(chat: Chat, line: ChatMessage): Chat {
  return { ...chat, lines: [...chat.lines, line].slice(-MAX_CHAT_LINES) };
}

export function withHistory(chat: Chat, lines: ChatMessage[]): Chat {
  const mutedTimes = chat.lines
    .filter((line) => isMuted(chat, line))
    .map((line) => line.sentUnixMs);
  return { ...chat, lines, mutedTimes };
}

/** A mute follows a new name. It ends with the seat, whose next holder has the same id. */
export function withSeats(chat: Chat, seats: PlayerSlot[]): Chat {
  const muted = seats
    .filter((seat) => chat.muted.some(({ playerId }) => playerId === seat.playerId))
    .map(({ playerId, name }) => ({ playerId, name }));
  return { ...chat, muted };
}

export function withMuting(chat: Chat, playerId: string, name: string, mute: boolean): Chat {
  const others = chat.muted.filter((seat) => seat.playerId !== playerId);
  return { ...chat, muted: mute ? [...others, { playerId, name }] : others };
}
