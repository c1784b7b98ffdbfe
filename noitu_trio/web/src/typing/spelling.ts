const TONE_MARK = /[\u0300\u0301\u0303\u0309\u0323]/g;

/** A word's letters, with each syllable's tone moved to its end. */
function letters(word: string): string {
  const syllables =
    word
      .normalize("NFD")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return syllables
    .map((syllable) => syllable.replace(TONE_MARK, "") + (syllable.match(TONE_MARK) ?? []).join(""))
    .join(" ");
}

/** Whether the dictionary spells a word otherwise, beyond case, tone placement and punctuation. */
export function wasCorrected(typed: string, word: string): boolean {
  return typed !== "" && letters(typed) !== letters(word);
}
