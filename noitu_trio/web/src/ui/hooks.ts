import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Composer } from "../typing/composer";
import { useApp } from "./context";

const TICK_MS = 100;

/** Milliseconds until a time on the server's clock, kept up to date. */
export function useTimeLeft(deadlineMs: number): number {
  const { clock } = useApp().session.connection;
  const [, setTicks] = useState(0);
  useLayoutEffect(() => {
    const timer = setInterval(() => setTicks((count) => count + 1), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  return clock.until(deadlineMs);
}

/** Whether the component has been on the page for `delayMs`. */
export function useElapsed(delayMs: number): boolean {
  const [elapsed, setElapsed] = useState(false);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setElapsed(true), delayMs);
    return () => clearTimeout(timer);
  }, [delayMs]);
  return elapsed;
}

/** The value, until it has been the same one for `lifeMs`. */
export function useFresh<T>(value: T, lifeMs: number): T | undefined {
  const [stale, setStale] = useState<T>();
  useLayoutEffect(() => {
    const timer = setTimeout(() => setStale(value), lifeMs);
    return () => clearTimeout(timer);
  }, [value, lifeMs]);
  return value === stale ? undefined : value;
}

/**
 * Wire a text box and its Send button to a `Composer`. The box is never given a `value`, so no
 * render can write over what an input method is doing.
 */
export function useComposer(deliver: (text: string) => boolean) {
  const input = useRef<HTMLInputElement>(null);
  const latest = useRef(deliver);
  latest.current = deliver;
  const [composer] = useState(() => {
    const box = {
      get value() {
        return input.current?.value ?? "";
      },
      set value(text) {
        if (input.current) input.current.value = text;
      },
      commit() {
        input.current?.blur();
        input.current?.focus();
      },
    };
    return new Composer(box, (text) => latest.current(text));
  });

  return {
    composer,
    input,
    formProps: {
      // Reached by the button, and by phone keyboards whose Go key names no key.
      onSubmit(event: Event) {
        event.preventDefault();
        composer.tap();
      },
    },
    inputProps: {
      ref: input,
      autocomplete: "off",
      enterkeyhint: "send" as const,
      onCompositionStart: () => composer.compositionStarted(),
      onCompositionEnd: () => composer.compositionEnded(),
      onKeyDown(event: KeyboardEvent) {
        // Under an input method on Windows the key is "Process", and only its code tells.
        if (event.key !== "Enter" && !event.code.endsWith("Enter")) return;
        if (!event.isComposing) event.preventDefault();
        if (!event.repeat) composer.enter(event.isComposing);
      },
    },
  };
}

/** Spread on a button to leave the focus, and so the on-screen keyboard, where it is. */
export const keepsFocus = { onMouseDown: (event: Event) => event.preventDefault() };
