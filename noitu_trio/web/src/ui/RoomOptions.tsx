import { isOnline, mySeat } from "../state/state";
import type { RoomOptions as Options } from "../wire";
import { useApp } from "./context";
import { RuleControls, RuleTags } from "./HouseRules";
import { Switch } from "./Switch";

/** The owner sets them, and everyone else reads them. */
export function RoomOptions({ options }: { options: Options }) {
  const { session, state, copy } = useApp();
  const set = (value: Partial<Omit<Options, "$typeName">>) =>
    session.send({ case: "setRoomOptions", value });
  return (
    <section class="options card">
      <h2>{copy.options.title}</h2>
      <RuleTags rules={options}>
        <li>{copy.options[options.public ? "isPublic" : "isPrivate"]}</li>
        {!options.allowWatchers && <li>{copy.options.noWatchers}</li>}
      </RuleTags>
      {mySeat(state)?.isOwner && (
        <details>
          <summary class="quiet">{copy.options.change}</summary>
          <fieldset class="settings" disabled={!isOnline(state)}>
            <RuleControls rules={options} onChange={set} />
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
