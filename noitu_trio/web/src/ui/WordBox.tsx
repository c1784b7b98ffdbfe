import { useLayoutEffect } from "preact/hooks";
import { draftKey, type Game, isUnknownWord } from "../state/game";
import { isOnline } from "../state/state";
import { draft } from "../typing/draft";
import { type MoveRejected, RejectReason } from "../wire";
import { isWritingChat } from "./Chat";
import { useApp } from "./context";
import { keepsFocus, useComposer } from "./hooks";

/** Twice what the server keeps, since a keyboard may send each diacritic on its own. */
const MAX_WORD_LENGTH = 128;

function Rejection({ rejection, game }: { rejection: MoveRejected; game: Game }) {
  const { session, state, copy } = useApp();
  const { reason, word, suggestion } = rejection;
  const sentence = copy.rejections[reason] ?? copy.rejections[RejectReason.UNSPECIFIED];
  const report = () => session.send({ case: "reportWord", value: { word } });
  const propose = () =>
    session.send({ case: "proposeWord", value: { word, turnSeq: game.turn.seq } });
  return (
    <div class="rejection">
      <p>{sentence(word, game.turn.syllable)}</p>
      {suggestion && (
        <button
          type="button"
          class="chip"
          onClick={() => session.submit(suggestion)}
          {...keepsFocus}
        >
          <span>
            {copy.game.suggestion} <b lang="vi">{suggestion}</b>?
          </span>
        </button>
      )}
      {isUnknownWord(rejection) && game.rules.wordVotes && !game.votedDown && (
        <button type="button" class="chip offered" onClick={propose} {...keepsFocus}>
          {copy.vote.propose}
        </button>
      )}
      {isUnknownWord(rejection) &&
        (state.reported === word.toLowerCase() ? (
          <span class="muted">{copy.game.reported}</span>
        ) : (
          <button type="button" class="chip" onClick={report} {...keepsFocus}>
            {copy.game.report}
          </button>
        ))}
    </div>
  );
}

/** The box stays enabled between turns: disabling it would put a phone's keyboard away. */
export function WordBox({ game }: { game: Game }) {
  const { session, state, copy } = useApp();
  const { turn, returned, sent } = game;
  const key = draftKey(game);
  const { composer, input, formProps, inputProps } = useComposer((word) => {
    draft.write(key, word); // Until the turn passes, in case the word is lost on its way.
    return session.submit(word);
  });
  const saveDraft = () => {
    const text = input.current?.value ?? "";
    draft.write(key, text);
    session.noteTyping(text !== "");
  };

  useLayoutEffect(() => {
    composer.clear();
    composer.restore(draft.read(key));
  }, [key, composer]);

  useLayoutEffect(() => {
    if (returned) composer.restore(returned.typed);
  }, [returned, composer]);

  const myTurn = turn.mine && !game.vote && turn.seq;
  useLayoutEffect(() => {
    if (myTurn && !isWritingChat()) input.current?.focus({ preventScroll: true });
  }, [myTurn, input]);

  return (
    <>
      <div id="verdict" role="alert">
        {returned?.rejection && !game.vote && (
          <Rejection rejection={returned.rejection} game={game} />
        )}
        {sent && !isOnline(state) && <p class="muted">{copy.game.sending(sent)}</p>}
      </div>
      <form class="word-box field-row" {...formProps}>
        <input
          {...inputProps}
          name="word"
          lang="vi"
          aria-label={copy.game.word}
          aria-describedby="syllable verdict"
          aria-invalid={Boolean(returned?.rejection)}
          placeholder={turn.mine ? `${turn.syllable} …` : ""}
          maxLength={MAX_WORD_LENGTH}
          autocapitalize="none"
          spellcheck={false}
          onInput={saveDraft}
          onCompositionEndCapture={saveDraft}
        />
        <button type="submit" class="button primary" aria-disabled={!turn.mine} {...keepsFocus}>
          {copy.send}
        </button>
      </form>
    </>
  );
}
