import { type Language, randomName } from "../copy";
import { slot } from "../device/storage";
import { LEVELS, type Level } from "./wish";

export interface Preferences {
  language: Language;
  sound: boolean;
  nickname: string;
  /** The level last played, which the server does not repeat on a resume. */
  level: Level;
}

const stored = slot<Partial<Preferences>>("localStorage", "preferences");

export function loadPreferences(): Preferences {
  const { language, sound, nickname, level } = stored.read() ?? {};
  return {
    language: language === "en" ? "en" : "vi",
    sound: sound === true,
    nickname: typeof nickname === "string" ? nickname : randomName(),
    level: LEVELS.find((known) => known === level) ?? LEVELS[0],
  };
}

export const savePreferences = stored.write;
