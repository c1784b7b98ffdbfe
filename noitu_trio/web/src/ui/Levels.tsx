import { LEVELS } from "../state/wish";
import { useApp } from "./context";

/** One button a bot level, each starting a game at once. */
export function Levels() {
  const { session, copy } = useApp();
  return (
    <div class="levels">
      {LEVELS.map((level, place) => (
        <button
          key={level}
          type="button"
          class="button level"
          data-level={level}
          onClick={() => session.enter({ kind: "bot", level })}
        >
          {copy.levels[level]}
          <span class="pips" aria-hidden="true">
            {LEVELS.map((other, pip) => (
              <i key={other} class={pip <= place ? "lit" : ""} />
            ))}
          </span>
        </button>
      ))}
    </div>
  );
}
