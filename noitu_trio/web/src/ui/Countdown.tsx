import type { Game } from "../state/game";
import { useApp } from "./context";
import { useTimeLeft } from "./hooks";

const URGENT_MS = 5000;

export function Countdown({ game }: { game: Game }) {
  const { copy } = useApp();
  const { turn, vote, turnLimitMs } = game;
  const runningMs = useTimeLeft(turn.deadlineMs);
  // A vote stops the clock, and the turn's deadline then allows for all of the vote's time.
  const stoppedMs = vote && turn.deadlineMs - Number(vote.deadlineUnixMs);
  const leftMs = Math.max(0, Math.min(stoppedMs ?? runningMs, turnLimitMs));
  const urgent = leftMs <= Math.min(URGENT_MS, turnLimitMs / 2);
  return (
    <div class={`countdown ${urgent ? "urgent" : ""} ${vote ? "paused" : ""}`}>
      <svg viewBox="0 0 40 40" aria-hidden="true">
        <circle cx="20" cy="20" r="18" />
        <circle
          cx="20"
          cy="20"
          r="18"
          pathLength={1}
          stroke-dasharray={`${leftMs / turnLimitMs} 1`}
        />
      </svg>
      <span role="timer" aria-label={copy.game.secondsLeft}>
        {Math.ceil(leftMs / 1000)}
      </span>
      <span class="spoken" aria-live="assertive">
        {urgent && turn.mine && copy.game.hurry}
      </span>
    </div>
  );
}
