import type { ComponentChildren } from "preact";
import { type Game, playerOf } from "../state/game";
import { wasCorrected } from "../typing/spelling";
import { GameEndReason, type PlayedWord, PointKind, type Sense } from "../wire";
import { useApp } from "./context";
import { linkColour, Word } from "./Word";

function Meanings({ senses }: { senses: Sense[] }) {
  const { copy } = useApp();
  if (senses.length === 0) return <p class="meanings muted">{copy.chain.noMeaning}</p>;
  return (
    <ul class="meanings" lang="vi">
      {senses.map(({ pos, gloss }) => (
        <li key={gloss}>
          {pos && <i>{pos} </i>}
          {gloss}
        </li>
      ))}
    </ul>
  );
}

function ScoreParts({ played }: { played: PlayedWord }) {
  const { copy } = useApp();
  return (
    <ul class="parts">
      {played.parts.map(({ kind, value }) => (
        <li key={kind}>
          {copy.points[kind] ?? copy.points[PointKind.UNSPECIFIED]} <b>+{value}</b>
        </li>
      ))}
    </ul>
  );
}

interface RowProps {
  game: Game;
  index: number;
  word: string;
  byline: ComponentChildren;
  children: ComponentChildren;
}

function Row({ game, index, word, byline, children }: RowProps) {
  const { copy } = useApp();
  const exits = game.exits.filter(({ after }) => after === index);
  return (
    <li class={linkColour(index)}>
      <details open={index === game.words.length}>
        <summary>
          <Word word={word} index={index} /> <span class="byline">{byline}</span>
        </summary>
        {children}
      </details>
      {exits.map(({ player }) => (
        <p key={player.playerId} class="exit">
          {(copy.exits[player.reason] ?? copy.exits[GameEndReason.UNSPECIFIED])(player.name)}
        </p>
      ))}
    </li>
  );
}

/** Every word of a game, oldest first. The newest is open; a tap opens any other. */
export function Chain({ game }: { game: Game }) {
  const { copy } = useApp();
  return (
    <ol class="chain" aria-label={copy.chain.title}>
      <Row game={game} index={0} word={game.opening.word} byline={copy.chain.opening}>
        <Meanings senses={game.opening.meanings} />
      </Row>
      {game.words.map((played, place) => (
        <Row
          key={played.word}
          game={game}
          index={place + 1}
          word={played.word}
          byline={
            <>
              <bdi>{playerOf(game, played.playerId)?.name}</bdi> <b>+{played.points}</b>
            </>
          }
        >
          <Meanings senses={played.meanings} />
          {played.byMe && wasCorrected(played.typed, played.word) && (
            <p class="corrected muted">{copy.chain.typed(played.typed)}</p>
          )}
          <ScoreParts played={played} />
        </Row>
      ))}
    </ol>
  );
}
