import { useState } from "preact/hooks";
import { slot } from "../device/storage";
import { PLAIN_RULES, type Rules } from "../state/rules";
import { Avatar } from "../ui/Avatar";
import { PageTitle } from "../ui/address";
import { RuleControls } from "../ui/HouseRules";
import { Icon } from "../ui/Icon";
import { MAX_NAME_LENGTH } from "../ui/NameField";
import { Page } from "../ui/Page";
import { PinField, pinOf } from "../ui/PinField";
import { usePage } from "../ui/pageContext";

const MIN_PLAYERS = 2;
const MAX_PLAYERS = 4;

const lastTable = slot<{ names?: unknown; rules?: Partial<Rules> }>("localStorage", "table");

function lastNames(): string[] | undefined {
  const names = lastTable.read()?.names;
  const fits = Array.isArray(names) && names.length >= MIN_PLAYERS;
  return fits ? names.slice(0, MAX_PLAYERS).map(String) : undefined;
}

export function OneDevice() {
  const { session, copy } = usePage();
  const [names, setNames] = useState(() => lastNames() ?? [session.preferences.nickname, ""]);
  const [rules, setRules] = useState(() => ({
    ...PLAIN_RULES,
    wordVotes: true,
    ...lastTable.read()?.rules,
  }));
  const rename = (place: number, name: string) =>
    setNames(names.map((old, at) => (at === place ? name : old)));
  const start = (event: Event) => {
    event.preventDefault();
    lastTable.write({ names, rules });
    session.enter({
      kind: "device",
      names,
      rules,
      pin: pinOf(event.currentTarget as HTMLFormElement),
    });
  };

  return (
    <Page name="one-device">
      <PageTitle>{copy.device.title}</PageTitle>
      <form class="columns" onSubmit={start}>
        <section class="card">
          <h2>{copy.device.players}</h2>
          <p class="muted">{copy.device.how}</p>
          {names.map((name, place) => (
            <div key={`${place} of ${names.length}`} class="field-row seat-row">
              <Avatar player={{ name: `${place + 1}`, playerId: `p${place + 1}` }} />
              <input
                required
                aria-label={copy.device.player(place + 1)}
                placeholder={copy.device.player(place + 1)}
                autocomplete="off"
                maxLength={MAX_NAME_LENGTH}
                defaultValue={name}
                onInput={(event) => rename(place, event.currentTarget.value)}
              />
              {names.length > MIN_PLAYERS && (
                <button
                  type="button"
                  class="tool"
                  aria-label={copy.device.drop(place + 1)}
                  onClick={() => setNames(names.filter((_, at) => at !== place))}
                >
                  <Icon name="close" />
                </button>
              )}
            </div>
          ))}
          {names.length < MAX_PLAYERS && (
            <button type="button" class="button" onClick={() => setNames([...names, ""])}>
              <Icon name="plus" />
              {copy.device.add}
            </button>
          )}
          <PinField>{copy.device.pin}</PinField>
          <small>{copy.device.pinWhy}</small>
        </section>
        <section class="card">
          <h2>{copy.options.title}</h2>
          <div class="settings">
            <RuleControls rules={rules} onChange={(change) => setRules({ ...rules, ...change })} />
          </div>
          <button type="submit" class="button primary">
            {copy.lobby.start}
          </button>
        </section>
      </form>
    </Page>
  );
}
