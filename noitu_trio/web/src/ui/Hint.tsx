import type { Game } from "../state/game";
import { useApp } from "./context";
import { keepsFocus, useTimeLeft } from "./hooks";
import { Icon } from "./Icon";

/** Our reading of the server's clock may run ahead, and the server refuses an early request. */
const CLOCK_MARGIN_MS = 200;

/** Offered once a third of the turn has passed. The answer then plays in one tap. */
export function Hint({ game }: { game: Game }) {
  const { session, copy } = useApp();
  const { turn, hint } = game;
  const waitMs = useTimeLeft(turn.deadlineMs - (game.turnLimitMs * 2) / 3 + CLOCK_MARGIN_MS);
  if (!hint && waitMs > 0) return null;
  const press = () =>
    hint
      ? session.submit(hint)
      : session.send({ case: "requestHint", value: { turnSeq: turn.seq } });
  return (
    <p class="hint">
      <button type="button" class="chip offered" onClick={press} {...keepsFocus}>
        <Icon name="bulb" />
        {hint ? (
          <span>
            {copy.game.playHint} <b lang="vi">{hint}</b>
          </span>
        ) : (
          copy.game.hint
        )}
      </button>
      <small>{copy.game.baseOnly}</small>
    </p>
  );
}
