import type { pages as vi } from "../vi/pages";
import { count } from "./count";

export const pages: typeof vi = {
  rules: {
    sections: [
      {
        title: "How to link",
        text: "On your turn, type a Vietnamese word of two syllables or more that starts with the last syllable of the word before. It must be in the dictionary, and new to this game.",
      },
      {
        title: "Mistakes are free",
        text: "A refused word costs no points, but the clock runs on. Type the diacritics. Case does not matter, nor does “hoà” against “hòa”, or “lí” against “lý”.",
      },
      {
        title: "Winning and losing",
        text: "Run out of time, resign or leave, and you are out. The last player left wins. If you think that nothing fits, press “No word is left”: if so, you go out without the wait; if not, you keep thinking.",
      },
      {
        title: "Points",
        text: "A word scores 10, and more for a long chain, a long word, a quick answer or a rare syllable. Points are for fun: they never decide the rank.",
      },
    ],
  },
  replay: {
    title: "Replay",
    missing: "No such game",
    missingWhy: "The link may be wrong, or the game may have been deleted.",
    deleted: "Deleted profile",
    abandoned: "Nobody came back to finish it.",
    first: "To the start",
    previous: "Previous step",
    next: "Next step",
    last: "To the end",
    position: "Place in the game",
    step: (step, steps) => `Step ${step} of ${steps}`,
    link: "Link to this replay",
  },
  review: {
    title: "Review",
    offer: "See where a win was missed, and what could have been played.",
    ask: "Review this game",
    working: "Reviewing…",
    busy: "The server is busy with reviews. Try again in a few seconds.",
    missed: (name) => `${name} missed a win`,
    given_away: (name) => `${name} gave the other side a win`,
    played: "Played:",
    better: "Better:",
    winsIn: (words) => `wins in ${count(words, "word")}`,
    clean: "No proved win was found to be missed or given away.",
    answers: (syllable) => `The last syllable, “${syllable}”, still had:`,
    noAnswers: (syllable) => `No familiar word was left on “${syllable}”.`,
    otherDictionary: "The dictionary has changed since this game. The review goes by today’s.",
  },
};
