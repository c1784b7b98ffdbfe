import { EXAMPLE_CHAIN } from "../copy";

const LINK_COLOURS = 3;

/** The colour of the link that leaves the word at `index` in the chain. */
export const linkColour = (index: number) => `link-${index % LINK_COLOURS}`;

/** A word as tiles, whose two ends take the colours that they share with their neighbours. */
export function Word({ word, index, opens }: { word: string; index: number; opens: boolean }) {
  const syllables = word.split(" ");
  const colourOf = (place: number) => {
    if (place === syllables.length - 1) return `tail ${linkColour(index)}`;
    return place === 0 && !opens ? `head ${linkColour(index - 1)}` : "";
  };
  return (
    <span class="word" lang="vi">
      {syllables.map((syllable, place) => (
        <>
          {place > 0 && " "}
          <span class={`tile ${colourOf(place)}`}>{syllable}</span>
        </>
      ))}
    </span>
  );
}

/** Words within a sentence. */
export function Words({ words }: { words: string[] }) {
  return words.map((word, place) => (
    <>
      {place > 0 && ", "}
      <b lang="vi">{word}</b>
    </>
  ));
}

/** A few words as a staircase, each starting under the syllable that it answers. */
export function Example() {
  return (
    <ol class="example">
      {EXAMPLE_CHAIN.map((word, index) => (
        <li key={word}>
          <Word word={word} index={index} opens={index === 0} />
        </li>
      ))}
    </ol>
  );
}
