import type { Game } from "../state/game";
import { useApp } from "./context";
import { useTimeLeft } from "./hooks";

const URGENT_MS = 5000;

export function Countdown({ game }: { game: Game }) {
  const { copy } = useApp();
  const leftMs = Math.min(useTimeLeft(game.turn.deadlineMs), game.turnLimitMs);
  const urgent = leftMs <= Math.min(URGENT_MS, game.turnLimitMs / 2);
  return (
    <div class={`countdown ${urgent ? "urgent" : ""}`}>
      <svg viewBox="0 0 40 40" aria-hidden="true">
        <circle cx="20" cy="20" r="18" />
        <circle
          cx="20"
          cy="20"
          r="18"
          pathLength={1}
          stroke-dasharray={`${leftMs / game.turnLimitMs} 1`}
        />
      </svg>
      <span role="timer" aria-label={copy.game.secondsLeft}>
        {Math.ceil(leftMs / 1000)}
      </span>
      <span class="spoken" aria-live="assertive">
        {urgent && game.turn.mine && copy.game.hurry}
      </span>
    </div>
  );
}
