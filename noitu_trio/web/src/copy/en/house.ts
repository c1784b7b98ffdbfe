import type { house as vi } from "../vi/house";

export const house: typeof vi = {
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
      {
        title: "House rules",
        text: "A host can change the clock, give everyone up to three lives, take two-syllable words only, or forbid killing words. After a lost life, the chain goes on from a new word.",
      },
      {
        title: "Votes",
        text: "If the room allows it, once a turn you may ask the table to accept a word that the dictionary lacks. It counts if someone says yes and nobody says no within 10 seconds. A draw needs a yes from everyone.",
      },
    ],
  },
  invitation: {
    title: "You are invited",
    asks: "invites you to a game.",
    accept: "Accept",
    decline: "Decline",
    block: "Block",
  },
  watch: {
    count: (watchers) => `${watchers} watching`,
    during: "You are watching. When the game ends, you can take a free seat.",
    between: "You are watching this room.",
    sit: "Take a seat",
    stop: "Stop watching",
  },
  options: {
    title: "House rules",
    change: "Change the rules",
    isPublic: "Public",
    isPrivate: "Private",
    noWatchers: "No watchers",
    public: { label: "Public", hint: "Anyone in the hall can see it and join." },
    allowWatchers: { label: "Allow watchers", hint: "They see no chat." },
    turnLimit: "Each turn",
    usualLimit: "Default",
    perTurn: (seconds) => `${seconds} s a turn`,
    lives: "Lives",
    twoSyllablesOnly: { label: "Two syllables only", hint: "Longer words are refused." },
    noKillingWords: { label: "No killing words", hint: "No dead ends while there is a choice." },
    wordVotes: { label: "Word votes", hint: "The table decides on a missing word." },
  },
  vote: {
    propose: "Ask the table",
    proposeEnd: "Draw",
    word: (name) => `${name} asks the table to accept`,
    end: (name) => `${name} offers a draw: stop, with no winner.`,
    yes: "Yes",
    no: "No",
    agreed: "Said yes",
    awaited: (names) => `Waiting for ${names}. The clock is stopped.`,
  },
  host: {
    title: "Host",
    pin: "PIN",
    skip: (name) => `Skip ${name}’s turn`,
    remove: (name) => `Take ${name} out`,
    end: "End the game",
  },
};
