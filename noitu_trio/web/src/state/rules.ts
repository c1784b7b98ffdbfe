import type { HouseRules } from "../wire";

/** House rules, as a room's options, a game or a form holds them. */
export type Rules = Omit<HouseRules, "$typeName" | "$unknown">;

/** A turn limit of 0 is the server's own. */
export const PLAIN_RULES: Rules = {
  turnLimitMs: 0,
  twoSyllablesOnly: false,
  noKillingWords: false,
  lives: 1,
  wordVotes: false,
};
