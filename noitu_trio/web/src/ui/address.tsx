import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { DEVICE_PAGE, pageAt } from "../state/pages";
import type { Session } from "../state/session";
import { isWatching, runningGame } from "../state/state";
import { botPath, roomPath, watchPath } from "../state/wish";
import { useApp } from "./context";
import { Icon } from "./Icon";

/** The link that leads back to where the player is, or none while that is still being settled. */
function pathOf({ state, preferences }: Session): string | undefined {
  if (state.page) return state.page;
  if (state.room) return (isWatching(state) ? watchPath : roomPath)(state.room.roomCode);
  const game = runningGame(state);
  if (game) return game.oneDevice ? DEVICE_PAGE : botPath(preferences.level);
  return state.arriving ? undefined : "/";
}

/** Keep the address bar in step with the state. Only pages get entries in the history. */
export function useAddress(session: Session): void {
  useLayoutEffect(() => {
    const follow = () => session.show(pageAt(location.pathname));
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, [session]);

  useLayoutEffect(() => {
    const path = pathOf(session);
    if (path && path !== location.pathname + location.search) history.replaceState(null, "", path);
  });
}

interface LinkProps {
  page: string;
  class?: string;
  title?: string;
  children: ComponentChildren;
}

/** A link that keeps the connection, and so the seat. */
export function PageLink({ page, ...rest }: LinkProps) {
  const { session, state } = useApp();
  const open = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (page !== state.page) history.pushState({ canGoBack: true }, "", page);
    session.show(page);
  };
  return <a href={page} onClick={open} {...rest} />;
}

export function useBack(): () => void {
  const { session } = useApp();
  return () => (history.state?.canGoBack ? history.back() : session.show(undefined));
}

export function PageTitle({ children }: { children: ComponentChildren }) {
  const { copy } = useApp();
  return (
    <div class="page-title">
      <button type="button" class="tool" aria-label={copy.back} onClick={useBack()}>
        <Icon name="back" />
      </button>
      <h1>{children}</h1>
    </div>
  );
}
