import { useLayoutEffect, useState } from "preact/hooks";
import { runningGame, type State } from "../state/state";
import { botPath, type Level, roomPath } from "../state/wish";

const RULES_PATH = "/rules";

/** The link that leads back to where the player is, or none while that is still being settled. */
function pathOf(state: State, level: Level): string | undefined {
  if (state.room) return roomPath(state.room.roomCode);
  if (runningGame(state)) return botPath(level);
  return state.arriving ? undefined : "/";
}

/**
 * Keep the address bar in step with the state. Only the rules get an entry of their own in the
 * history, and they give way to a running game.
 */
export function useRulesPage(state: State, level: Level) {
  const [, setVisits] = useState(0);
  const visit = () => setVisits((count) => count + 1);
  const isOpen = location.pathname === RULES_PATH && !runningGame(state);

  useLayoutEffect(() => {
    addEventListener("popstate", visit);
    return () => removeEventListener("popstate", visit);
  });

  useLayoutEffect(() => {
    const path = isOpen ? undefined : pathOf(state, level);
    if (path && path !== location.pathname + location.search) history.replaceState(null, "", path);
  });

  const open = () => {
    if (!isOpen) history.pushState({ fromGame: true }, "", RULES_PATH);
    visit();
  };
  return { isOpen, open };
}

export function leaveRulesPage(): void {
  if (history.state?.fromGame) history.back();
  else location.assign("/");
}
