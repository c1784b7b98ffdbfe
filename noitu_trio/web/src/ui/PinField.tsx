import type { ComponentChildren } from "preact";

/** Masked by style, not by type: a password field would make browsers offer to save it. */
export function PinField({ children }: { children: ComponentChildren }) {
  return (
    <label class="name-field pin">
      {children}
      <input
        name="pin"
        required
        inputMode="numeric"
        pattern="[0-9]{4,8}"
        maxLength={8}
        autocomplete="off"
      />
    </label>
  );
}

export const pinOf = (form: HTMLFormElement) => String(new FormData(form).get("pin"));
