/** The screens on which the player waits, or learns why waiting would not help. */
import type { ComponentChildren } from "preact";
import { explain } from "../copy";
import { useApp } from "../ui/context";
import { useElapsed } from "../ui/hooks";
import { Levels } from "../ui/Levels";
import { Page } from "../ui/Page";

const OFFER_BOT_AFTER_MS = 20_000;

interface WaitProps {
  title: string;
  broken?: boolean;
  children?: ComponentChildren;
}

export function Wait({ title, broken, children }: WaitProps) {
  return (
    <Page name="wait">
      <span class={`rings ${broken ? "broken" : ""}`} />
      <h1>{title}</h1>
      {children}
    </Page>
  );
}

function Cancel() {
  const { session, copy } = useApp();
  return (
    <button type="button" class="button" onClick={() => session.leave()}>
      {copy.cancel}
    </button>
  );
}

export function Arriving() {
  const { copy } = useApp();
  return (
    <Wait title={copy.link.arriving}>
      <Cancel />
    </Wait>
  );
}

export function Loading() {
  const { copy } = useApp();
  return <Wait title={copy.link.loading} />;
}

export function NotLoaded({ onRetry }: { onRetry(): void }) {
  const { copy } = useApp();
  return (
    <Wait title={copy.link.notLoaded} broken>
      <button type="button" class="button primary" onClick={onRetry}>
        {copy.retry}
      </button>
    </Wait>
  );
}

export function Matching() {
  const { copy } = useApp();
  const offerBot = useElapsed(OFFER_BOT_AFTER_MS);
  return (
    <Wait title={copy.match.searching}>
      <p class="muted">{copy.match.hint}</p>
      <div class="offer" role="status">
        {offerBot && (
          <div class="card">
            <p>{copy.match.offer}</p>
            <Levels />
          </div>
        )}
      </div>
      <Cancel />
    </Wait>
  );
}

export function Elsewhere() {
  const { session, copy } = useApp();
  return (
    <Wait title={copy.link.elsewhere} broken>
      <p class="muted">{copy.link.elsewhereWhy}</p>
      <button type="button" class="button primary" onClick={() => session.reconnect()}>
        {copy.link.playHere}
      </button>
    </Wait>
  );
}

export function Refused({ reason }: { reason: string }) {
  const { copy } = useApp();
  return (
    <Wait title={copy.link.refused} broken>
      <p class="muted">{explain(copy, reason)}</p>
      <button type="button" class="button primary" onClick={() => location.reload()}>
        {copy.link.reload}
      </button>
    </Wait>
  );
}
