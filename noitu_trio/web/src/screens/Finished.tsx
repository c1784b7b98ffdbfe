import { DEVICE_PAGE } from "../state/pages";
import { LEVELS, type Level } from "../state/wish";
import { PageLink } from "../ui/address";
import { useApp } from "../ui/context";
import { Page } from "../ui/Page";
import { LastChain, Result } from "../ui/Result";
import type { GameOver } from "../wire";

function BotAgain({ won }: { won: boolean }) {
  const { session, copy } = useApp();
  const { level } = session.preferences;
  const harder = won ? LEVELS[LEVELS.indexOf(level) + 1] : undefined;
  const play = (chosen: Level) => () => session.enter({ kind: "bot", level: chosen });
  return (
    <>
      <button type="button" class="button primary" onClick={play(level)}>
        {copy.result.again}
      </button>
      {harder && (
        <button type="button" class="button" onClick={play(harder)}>
          {copy.result.harder(copy.levels[harder])}
        </button>
      )}
    </>
  );
}

/** After a reload the PIN is gone, so the form asks for it again. */
function DeviceAgain() {
  const { session, copy } = useApp();
  const wish = session.lastDeviceGame;
  return wish ? (
    <button type="button" class="button primary" onClick={() => session.enter(wish)}>
      {copy.result.again}
    </button>
  ) : (
    <PageLink page={DEVICE_PAGE} class="button primary">
      {copy.result.again}
    </PageLink>
  );
}

/** The end of a game that has no lobby to go back to. */
export function Finished({ result }: { result: GameOver }) {
  const { session, state, copy } = useApp();
  return (
    <Page name="columns">
      <div class="column">
        <Result result={result}>
          {state.game?.oneDevice ? <DeviceAgain /> : <BotAgain won={result.iWon} />}
          <button type="button" class="quiet" onClick={() => session.leave()}>
            {copy.toHome}
          </button>
        </Result>
      </div>
      <div class="column">
        <LastChain />
      </div>
    </Page>
  );
}
