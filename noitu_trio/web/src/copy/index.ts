/** Every word that the player reads is in this folder, one folder a language. */
import { GameEndReason } from "../wire";
import { en } from "./en";
import { vi } from "./vi";

export type Copy = typeof vi;
export const COPY = { vi, en };
export type Language = keyof typeof COPY;

/** Words that link, for showing the game to someone who has not played it. */
export const EXAMPLE_CHAIN = ["nối từ", "từ điển", "điển hình"];

const ANIMALS = ["Mèo", "Trâu", "Cò", "Gà", "Sóc", "Thỏ", "Nai", "Hổ", "Én", "Voi", "Rùa", "Nghé"];
const TRAITS = ["Vàng", "Nâu", "Trắng", "Con", "Nhỏ", "Hiền", "Vui", "Ngoan", "Lém", "Xám"];

/** A name to play under until the player types their own. */
export function randomName(): string {
  return [ANIMALS, TRAITS]
    .map((words) => words[Math.floor(Math.random() * words.length)])
    .join(" ");
}

/** The sentence for an error key, even one that is newer than this page. */
export function explain(copy: Copy, key: string): string {
  return new Map(Object.entries(copy.errors)).get(key) ?? copy.unknownError;
}

/** Why a player went out or a game ended, even for a reason that is newer than this page. */
export function explainEnd(copy: Copy, reason: GameEndReason, name: string): string {
  return (copy.exits[reason] ?? copy.exits[GameEndReason.UNSPECIFIED])(name);
}
