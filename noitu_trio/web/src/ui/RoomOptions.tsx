import { isOnline, mySeat } from "../state/state";
import type { RoomOptions as Options } from "../wire";
import { useApp } from "./context";
import { Switch } from "./Switch";

/** The owner sets them, and everyone else reads them. */
export function RoomOptions({ options }: { options: Options }) {
  const { session, state, copy } = useApp();
  const set = (value: Partial<Omit<Options, "$typeName">>) =>
    session.send({ case: "setRoomOptions", value });
  return (
    <section class="options card">
      <h2>{copy.options.title}</h2>
      <ul class="tags">
        <li>{copy.options[options.public ? "isPublic" : "isPrivate"]}</li>
        {!options.allowWatchers && <li>{copy.options.noWatchers}</li>}
      </ul>
      {mySeat(state)?.isOwner && (
        <details>
          <summary class="quiet">{copy.options.change}</summary>
          <fieldset disabled={!isOnline(state)}>
            {(["public", "allowWatchers"] as const).map((name) => (
              <Switch
                key={name}
                {...copy.options[name]}
                on={options[name]}
                onChange={(on) => set({ [name]: on })}
              />
            ))}
          </fieldset>
        </details>
      )}
    </section>
  );
}
