import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Copy, explainEnd } from "../copy";
import { type Entry, nameOf, type Setback, type Story } from "../state/story";
import { wasCorrected } from "../typing/spelling";
import { PointKind, type Sense } from "../wire";
import { useApp } from "./context";
import { linkColour, Word } from "./Word";

function Meanings({ senses }: { senses: Sense[] }) {
  const { copy } = useApp();
  if (senses.length === 0) return <p class="meanings muted">{copy.chain.noMeaning}</p>;
  return (
    <ul class="meanings">
      {senses.map(({ pos, gloss, source }, place) => (
        <li key={gloss}>
          <span lang="vi">
            {pos && <i>{pos} </i>}
            {gloss}
          </span>
          {/* One credit closes each run of meanings from a source. */}
          {source && source !== senses[place + 1]?.source && (
            <small class="source">
              {source === "model" ? copy.chain.byModel : copy.chain.source(source)}
            </small>
          )}
        </li>
      ))}
    </ul>
  );
}

function ScoreParts({ entry: { played, tookMs } }: { entry: Entry }) {
  const { copy } = useApp();
  if (!played) return null;
  return (
    <ul class="parts">
      {played.parts.map(({ kind, value }) => (
        <li key={kind}>
          {copy.points[kind] ?? copy.points[PointKind.UNSPECIFIED]} <b>+{value}</b>
        </li>
      ))}
      {played.hinted && <li>{copy.chain.hinted}</li>}
      {played.voted && <li>{copy.chain.voted}</li>}
      {tookMs !== undefined && <li class="took">{copy.seconds(Math.round(tookMs / 100) / 10)}</li>}
    </ul>
  );
}

function tellSetback(copy: Copy, story: Story, { kind, playerId, reason }: Setback): string {
  const name = nameOf(story, playerId);
  if (kind === "skipped") return copy.chain.skipped(name);
  const why = explainEnd(copy, reason, name);
  return kind === "lifeLost" ? `${why} ${copy.chain.lifeLost}` : why;
}

/** The newest word and what followed it, for a screen reader. */
export function tellNews(copy: Copy, story: Story): string {
  const newest = story.chain.length - 1;
  const { word, played } = story.chain[newest] as Entry;
  const who = played ? nameOf(story, played.playerId) : copy.chain.opening;
  const setbacks = story.setbacks.filter(({ after }) => after === newest);
  return [`${who}: ${word}.`, ...setbacks.map((each) => tellSetback(copy, story, each))].join(" ");
}

function Row({ story, entry, index }: { story: Story; entry: Entry; index: number }) {
  const { copy } = useApp();
  const { word, meanings, played } = entry;
  const setbacks = story.setbacks.filter(({ after }) => after === index);
  return (
    <li class={`${linkColour(index)} ${story.chain[index + 1]?.played ? "" : "loose"}`}>
      <details open={index === story.chain.length - 1}>
        <summary>
          <Word word={word} index={index} opens={!played} />{" "}
          <span class="byline">
            {played ? (
              <>
                <bdi>{nameOf(story, played.playerId)}</bdi> <b>+{played.points}</b>
              </>
            ) : (
              copy.chain.opening
            )}
          </span>
        </summary>
        <Meanings senses={meanings} />
        {played?.byMe && wasCorrected(played.typed, word) && (
          <p class="corrected muted">{copy.chain.typed(played.typed)}</p>
        )}
        <ScoreParts entry={entry} />
      </details>
      {setbacks.map((setback, place) => (
        <p key={place} class="exit">
          {tellSetback(copy, story, setback)}
        </p>
      ))}
    </li>
  );
}

/** Every word of a game, oldest first. The newest is open; a tap opens any other. */
export function Chain({ story }: { story: Story }) {
  const { copy } = useApp();
  return (
    <ol class="chain" aria-label={copy.chain.title}>
      {story.chain.map((entry, index) => (
        <Row key={index} story={story} entry={entry} index={index} />
      ))}
    </ol>
  );
}

/** The chain, kept scrolled to the head of its newest word as it grows or its space shrinks. */
export function Board({ story, children }: { story: Story; children?: ComponentChildren }) {
  const board = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = board.current;
    const newest = element?.querySelector<HTMLElement>(".chain > li:last-child");
    if (!element || !newest) return;
    const observer = new ResizeObserver(() => element.scrollTo(0, newest.offsetTop));
    observer.observe(element);
    return () => observer.disconnect();
  }, [story.chain.length, story.setbacks.length]);
  return (
    <div ref={board} class="board">
      {children}
      <Chain story={story} />
    </div>
  );
}
