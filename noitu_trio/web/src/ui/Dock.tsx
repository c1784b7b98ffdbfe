import { type Game, isAgainstBot, isAlive } from "../state/game";
import { isWatching } from "../state/state";
import { nameOf } from "../state/story";
import { Actions } from "./Actions";
import { Ballot } from "./Ballot";
import { tellNews } from "./Chain";
import { Countdown } from "./Countdown";
import { useApp } from "./context";
import { Hint } from "./Hint";
import { useFresh } from "./hooks";
import { MissedWords } from "./Result";
import { linkColour } from "./Word";
import { WordBox } from "./WordBox";

const TYPING_LAPSES_MS = 5000;

/** All that a turn needs, kept together just above the keyboard. */
export function Dock({ game }: { game: Game }) {
  const { state, copy } = useApp();
  const { turn } = game;
  const typing = useFresh(game.typing, TYPING_LAPSES_MS)?.typing && !turn.mine && !game.vote;
  const whose =
    turn.mine && !game.oneDevice
      ? copy.game.yourTurn
      : copy.game.turnOf(nameOf(game, turn.playerId));
  return (
    <div
      class={`dock ${turn.mine ? "mine" : ""} ${game.oneDevice ? "shared" : ""} ${game.vote ? "voting" : ""}`}
      data-seat={turn.playerId}
    >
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
        {game.vote && <Ballot game={game} vote={game.vote} />}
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
