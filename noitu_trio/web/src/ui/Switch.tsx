interface Props {
  label: string;
  hint?: string;
  on: boolean;
  onChange(on: boolean): void;
}

/** It shows only what it is told, so that a setting on the server never flickers. */
export function Switch({ label, hint, on, onChange }: Props) {
  return (
    <button
      type="button"
      class="switch"
      role="switch"
      aria-checked={on}
      onClick={() => onChange(!on)}
    >
      <span class="who">
        {label} {hint && <small>{hint}</small>}
      </span>
    </button>
  );
}
