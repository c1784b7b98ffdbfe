import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** A screen. If the last one took the focus with it, keyboards and screen readers start here. */
export function Page({ name, children }: { name: string; children: ComponentChildren }) {
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (document.activeElement !== document.body) return;
    const heading = main.current?.querySelector("h1");
    heading?.setAttribute("tabindex", "-1");
    heading?.focus({ preventScroll: true });
  }, []);
  return (
    <main ref={main} class={`page ${name}`}>
      {children}
    </main>
  );
}
