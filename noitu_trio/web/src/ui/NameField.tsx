import { useState } from "preact/hooks";
import { useApp } from "./context";

const MAX_NAME_LENGTH = 20;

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
        onInput={(event) => session.prefer({ nickname: event.currentTarget.value })}
      />
    </label>
  );
}
