import { useState } from "preact/hooks";
import { Icon } from "../ui/Icon";
import { usePage } from "../ui/pageContext";
import { Words } from "../ui/Word";
import type { PlayerScore } from "../wire";
import { type Findings, type Note, type StoredGame, useAnswer } from "./api";

interface Props {
  id: string;
  game: StoredGame;
  standings: PlayerScore[];
  onShow(place: number): void;
}

function Remark({ note, game, standings, onShow }: Props & { note: Note }) {
  const { copy } = usePage();
  const name = standings.find(({ playerId }) => playerId === note.seat)?.name ?? "";
  const step = game.steps.filter((each) => each.kind === "word")[note.move];
  const place = step ? game.steps.indexOf(step) : game.steps.length - 1;
  return (
    <li>
      <button type="button" class="note" data-kind={note.kind} onClick={() => onShow(place)}>
        <strong>{copy.review[note.kind](name)}</strong>
        {step && (
          <span>
            {copy.review.played} <span lang="vi">{step.word}</span>
          </span>
        )}
        <span>
          {copy.review.better} <b lang="vi">{note.better}</b>{" "}
          {note.wins_in !== null && <small>({copy.review.winsIn(note.wins_in)})</small>}
        </span>
        <Icon name="next" />
      </button>
    </li>
  );
}

function Report(props: Props) {
  const { copy } = usePage();
  const [answer, askAgain] = useAnswer<Findings>(`${props.id}/review`);
  if (answer.status === "loading") return <p class="muted">{copy.review.working}</p>;
  if (answer.status !== "ready") {
    return (
      <>
        <p class="muted">{answer.status === "busy" ? copy.review.busy : copy.unknownError}</p>
        <button type="button" class="button" onClick={askAgain}>
          {copy.retry}
        </button>
      </>
    );
  }
  const { notes, syllable, answers, same_dictionary, searched } = answer.body;
  return (
    <>
      {notes.length === 0 ? (
        <p class="muted">{copy.review[searched ? "clean" : "unsearched"]}</p>
      ) : (
        <ol class="notes">
          {notes.map((note, place) => (
            <Remark key={place} note={note} {...props} />
          ))}
        </ol>
      )}
      <p class="missed">
        {copy.review[answers.length > 0 ? "answers" : "noAnswers"](syllable)}{" "}
        <Words words={answers} />
      </p>
      {!same_dictionary && <small>{copy.review.otherDictionary}</small>}
    </>
  );
}

/** Asked for by a tap, since it costs the server a search and gives the game's end away. */
export function Review(props: Props) {
  const { copy } = usePage();
  const [asked, setAsked] = useState(false);
  return (
    <section class="review card" aria-live="polite">
      <h2>{copy.review.title}</h2>
      {asked ? (
        <Report {...props} />
      ) : (
        <>
          <p class="muted">{copy.review.offer}</p>
          <button type="button" class="button" onClick={() => setAsked(true)}>
            <Icon name="bulb" />
            {copy.review.ask}
          </button>
        </>
      )}
    </section>
  );
}
