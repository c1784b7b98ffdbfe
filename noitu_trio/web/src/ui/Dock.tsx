import { type Game, isAgainstBot, isAlive } from "../state/game";
import { isOnline, isWatching } from "../state/state";
import { nameOf } from "../state/story";
import { tellNews } from "./Chain";
import { ConfirmButton } from "./ConfirmButton";
import { Countdown } from "./Countdown";
import { useApp } from "./context";
import { Hint } from "./Hint";
import { keepsFocus, useFresh } from "./hooks";
import { MissedWords } from "./Result";
import { linkColour } from "./Word";
import { WordBox } from "./WordBox";

const TYPING_LAPSES_MS = 5000;

function Actions({ game }: { game: Game }) {
  const { session, state, copy } = useApp();
  const cannotAct = !game.turn.mine || !isOnline(state);
  return (
    <div class="actions">
      {isAlive(game) && (
        <>
          <button
            type="button"
            class="quiet"
            disabled={cannotAct}
            onClick={() => session.send({ case: "claimDeadEnd", value: {} })}
            {...keepsFocus}
          >
            {copy.game.claim}
          </button>
          <ConfirmButton
            label={copy.game.resign}
            disabled={cannotAct}
            onConfirm={() => session.send({ case: "resign", value: {} })}
          />
        </>
      )}
      {isWatching(state) ? (
        <button type="button" class="quiet" onClick={() => session.leave()}>
          {copy.watch.stop}
        </button>
      ) : (
        <ConfirmButton label={copy.game.leave} onConfirm={() => session.leave()} />
      )}
    </div>
  );
}

/** All that a turn needs, kept together just above the keyboard. */
export function Dock({ game }: { game: Game }) {
  const { state, copy } = useApp();
  const { turn } = game;
  const typing = useFresh(game.typing, TYPING_LAPSES_MS)?.typing && !turn.mine;
  const whose = turn.mine ? copy.game.yourTurn : copy.game.turnOf(nameOf(game, turn.playerId));
  return (
    <div class={`dock ${turn.mine ? "mine" : ""}`}>
      <div class="prompt">
        <p id="syllable" class={`tile tail ${linkColour(game.chain.length - 1)}`} lang="vi">
          {turn.syllable}
        </p>
        <div class="who">
          <p class="whose">{whose}</p>
          {typing && <small class="typing">{copy.game.typing}</small>}
        </div>
        <Countdown game={game} />
      </div>
      <p class="spoken" role="status">
        {`${tellNews(copy, game)} ${whose}. ${copy.game.needs(turn.syllable)}.`}
      </p>
      <div class="remarks" aria-live="polite">
        {game.clockRestarted && <p class="remark">{copy.game.clockRestarted}</p>}
        {turn.mine && isAgainstBot(game) && <Hint game={game} />}
      </div>
      {isAlive(game) ? (
        <WordBox game={game} />
      ) : (
        <div class="watching" role="alert">
          <p>{isWatching(state) ? copy.watch.during : copy.game.watching}</p>
          <MissedWords game={game} />
        </div>
      )}
      <Actions game={game} />
    </div>
  );
}
