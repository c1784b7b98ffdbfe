import { Icon } from "../ui/Icon";
import { usePage } from "../ui/pageContext";
import type { StoredGame } from "./api";

function minutesAndSeconds(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

interface Props {
  game: StoredGame;
  place: number;
  onMove(place: number): void;
}

export function Stepper({ game, place, onMove }: Props) {
  const { copy } = usePage();
  const last = game.steps.length - 1;
  const label = copy.replay.step(place + 1, last + 1);
  const targets = {
    first: 0,
    previous: Math.max(place - 1, 0),
    next: Math.min(place + 1, last),
    last,
  };
  return (
    <div class="stepper">
      <p class="muted">
        {label} <time>{minutesAndSeconds((game.steps[place]?.at ?? 0) - game.began_at)}</time>
      </p>
      <input
        type="range"
        max={last}
        value={place}
        aria-label={copy.replay.position}
        aria-valuetext={label}
        onInput={(event) => onMove(event.currentTarget.valueAsNumber)}
      />
      {(["first", "previous", "next", "last"] as const).map((way) => (
        // Never disabled outright, which would drop the keyboard's focus at either end.
        <button
          key={way}
          type="button"
          class={`button ${way === "next" ? "primary" : ""}`}
          aria-label={copy.replay[way]}
          aria-disabled={targets[way] === place}
          onClick={() => onMove(targets[way])}
        >
          <Icon name={way} />
        </button>
      ))}
    </div>
  );
}
