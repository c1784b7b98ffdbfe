import { useLayoutEffect, useState } from "preact/hooks";
import { useApp } from "./context";
import { keepsFocus } from "./hooks";

const CONFIRM_WITHIN_MS = 4000;

interface Props {
  label: string;
  disabled?: boolean;
  onConfirm(): void;
}

/** For what cannot be undone: it acts on a second tap, with no dialog to cover the clock. */
export function ConfirmButton({ label, disabled, onConfirm }: Props) {
  const { copy } = useApp();
  const [asking, setAsking] = useState(false);
  useLayoutEffect(() => {
    if (!asking) return;
    const timer = setTimeout(() => setAsking(false), CONFIRM_WITHIN_MS);
    return () => clearTimeout(timer);
  }, [asking]);

  const press = () => {
    setAsking(!asking);
    if (asking) onConfirm();
  };
  return (
    <button
      type="button"
      class={`quiet ${asking ? "asking" : ""}`}
      aria-live="polite"
      disabled={disabled}
      onClick={press}
      {...keepsFocus}
    >
      {asking ? copy.sure : label}
    </button>
  );
}
