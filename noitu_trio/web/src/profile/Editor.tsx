import { useState } from "preact/hooks";
import { isOnline } from "../state/state";
import { Avatar } from "../ui/Avatar";
import { MAX_NAME_LENGTH } from "../ui/NameField";
import { usePage } from "../ui/pageContext";

const drawn = (choices: unknown[]) => Math.floor(Math.random() * choices.length);

/** Makes a profile, or changes the one in use. */
export function Editor() {
  const { session, state, copy } = usePage();
  const { profile } = state;
  const { colours, animals } = copy.profile;
  const [initialName] = useState(profile?.name ?? session.preferences.nickname);
  const [name, setName] = useState(initialName);
  const [look, setLook] = useState({
    colour: profile?.look?.colour ?? drawn(colours),
    avatar: profile?.look?.avatar ?? drawn(animals),
  });
  const [sent, setSent] = useState<{ over: typeof profile }>();
  const save = (event: Event) => {
    event.preventDefault();
    setSent({ over: profile });
    session.send({ case: "saveProfile", value: { name, ...look } });
  };

  const choices = (part: "colour" | "avatar", labels: string[]) => (
    <fieldset class={`choices ${part}s`}>
      <legend>{copy.profile[part]}</legend>
      {labels.map((label, place) => (
        <label key={label} title={label}>
          <input
            type="radio"
            name={part}
            aria-label={label}
            checked={look[part] === place}
            onChange={() => setLook({ ...look, [part]: place })}
          />
          {part === "avatar" ? (
            <Avatar player={{ name, look: { ...look, avatar: place } }} />
          ) : (
            <span data-colour={place} />
          )}
        </label>
      ))}
    </fieldset>
  );

  return (
    <form class="editor card" onSubmit={save} onInput={() => setSent(undefined)}>
      {!profile && <p class="muted">{copy.profile.why}</p>}
      <div class="field-row">
        <Avatar player={{ name, look }} />
        <label class="name-field">
          {copy.home.name}
          <input
            name="nickname"
            required
            autocomplete="nickname"
            maxLength={MAX_NAME_LENGTH}
            defaultValue={initialName}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
      </div>
      {choices("avatar", animals)}
      {choices("colour", colours)}
      <button type="submit" class="button primary" disabled={!isOnline(state)}>
        {profile ? copy.lobby.save : copy.profile.create}
      </button>
      <p class="confirmation" role="status">
        {sent && sent.over !== profile && copy.profile.saved}
      </p>
    </form>
  );
}
