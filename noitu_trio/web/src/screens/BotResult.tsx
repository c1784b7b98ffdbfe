import { LEVELS, type Level } from "../state/wish";
import { useApp } from "../ui/context";
import { Page } from "../ui/Page";
import { LastChain, Result } from "../ui/Result";
import type { GameOver } from "../wire";

export function BotResult({ result }: { result: GameOver }) {
  const { session, copy } = useApp();
  const { level } = session.preferences;
  const harder = result.iWon ? LEVELS[LEVELS.indexOf(level) + 1] : undefined;
  const play = (chosen: Level) => () => session.enter({ kind: "bot", level: chosen });
  return (
    <Page name="columns">
      <div class="column">
        <Result result={result}>
          <button type="button" class="button primary" onClick={play(level)}>
            {copy.result.again}
          </button>
          {harder && (
            <button type="button" class="button" onClick={play(harder)}>
              {copy.result.harder(copy.levels[harder])}
            </button>
          )}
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
