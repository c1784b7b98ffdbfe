import { useState } from "preact/hooks";
import { useApp } from "./context";

export const MAX_NAME_LENGTH = 20;

export function NameField() {
  const { session, copy } = useApp();
  const [initial] = useState(session.preferences.nickname);
  return (
    <label class="name-field">
      {copy.home.name}
      <input
        name="nickname"
        autocomplete="nickname"
        maxLength={MAX_NAME_LENGTH}
        defaultValue={initial}
        onChange={() => session.presence.listed && session.introduce()}
        onInput={(event) => session.prefer({ nickname: event.currentTarget.value })}
      />
    </label>
  );
}
