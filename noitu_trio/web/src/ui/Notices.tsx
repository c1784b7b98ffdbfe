import { useLayoutEffect } from "preact/hooks";
import { explain } from "../copy";
import { isOnline, runningGame } from "../state/state";
import { useApp } from "./context";
import { keepsFocus, useElapsed } from "./hooks";
import { Icon } from "./Icon";
import { Invitations } from "./Invitations";

const NOTICE_AT_TABLE_MS = 6000;
/** Most reconnections are over sooner than this, and need no mention. */
const QUIET_RECONNECT_MS = 700;

function Reconnecting() {
  const { copy } = useApp();
  return useElapsed(QUIET_RECONNECT_MS) && <p class="notice waiting">{copy.link.connecting}</p>;
}

export function Notices() {
  const { session, state, copy } = useApp();
  const { notice } = state;
  const fleeting = Boolean(state.room ?? runningGame(state)) && isOnline(state) && !notice?.held;

  // Away from a table, or from the server, a notice says why, so it stays until dismissed.
  useLayoutEffect(() => {
    if (!notice || !fleeting) return;
    const timer = setTimeout(() => session.dismissNotice(), NOTICE_AT_TABLE_MS);
    return () => clearTimeout(timer);
  }, [notice, fleeting, session]);

  return (
    <section class="notices" aria-label={copy.notices}>
      <div role="status">{state.link.status === "connecting" && <Reconnecting />}</div>
      <div role="alert">
        {notice && state.link.status !== "refused" && (
          <p class="notice">
            {explain(copy, notice.key)}
            {notice.held && (
              <button type="button" class="quiet" onClick={() => session.leave(notice.held)}>
                {copy.leaveAndJoin}
              </button>
            )}
            <button
              type="button"
              class="tool"
              aria-label={copy.close}
              onClick={() => session.dismissNotice()}
              {...keepsFocus}
            >
              <Icon name="close" />
            </button>
          </p>
        )}
      </div>
      <Invitations />
    </section>
  );
}
