import { shownLines } from "../state/chat";
import { isOnline } from "../state/state";
import type { ChatMessage } from "../wire";
import { Avatar } from "./Avatar";
import { useApp } from "./context";
import { keepsFocus, useComposer } from "./hooks";
import { Icon } from "./Icon";
import { Moment } from "./Moment";

const MAX_CHAT_LENGTH = 200;

/** Whether the player is in the middle of a line, which their turn must not interrupt. */
export function isWritingChat(): boolean {
  const focused = document.activeElement;
  return focused instanceof HTMLInputElement && focused.name === "chat" && focused.value !== "";
}

function Line({ line }: { line: ChatMessage }) {
  const { session, copy } = useApp();
  const { fromMe, playerId, author, look } = line;
  return (
    <div
      class={`line ${fromMe ? "from-me" : ""}`}
      data-seat={look ? undefined : playerId}
      data-colour={look?.colour}
    >
      <p class="author">
        {look && <Avatar player={{ name: author, look }} />}
        <bdi>{author || copy.chat.gone}</bdi> <Moment unixMs={line.sentUnixMs} />
        {playerId && !fromMe && (
          <button
            type="button"
            class="tool"
            title={copy.chat.mute(author)}
            aria-label={copy.chat.mute(author)}
            onClick={() => session.mute(playerId, author, true)}
          >
            <Icon name="muted" />
          </button>
        )}
      </p>
      <p dir="auto">{line.text}</p>
    </div>
  );
}

export function Chat() {
  const { session, state, copy } = useApp();
  const { formProps, inputProps } = useComposer((text) =>
    session.send({ case: "sendChat", value: { text } }),
  );

  return (
    <section class="chat card" aria-labelledby="chat-title">
      <h2 id="chat-title">{copy.chat.title}</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it */}
      <div role="log" aria-labelledby="chat-title" tabIndex={0}>
        <div>
          {state.chat.lines.length === 0 && <p class="muted">{copy.chat.empty}</p>}
          {shownLines(state.chat).map((line) => (
            <Line key={line} line={line} />
          ))}
        </div>
      </div>
      {state.chat.muted.map(({ playerId, name }) => (
        <button
          key={playerId}
          type="button"
          class="chip unmute"
          onClick={() => session.mute(playerId, name, false)}
        >
          <Icon name="muted" />
          {copy.chat.unmute(name)}
        </button>
      ))}
      <form class="field-row" {...formProps}>
        <input
          {...inputProps}
          name="chat"
          aria-label={copy.chat.message}
          placeholder={copy.chat.message}
          maxLength={MAX_CHAT_LENGTH}
        />
        <button
          type="submit"
          class="button"
          aria-label={copy.chat.send}
          disabled={!isOnline(state)}
          {...keepsFocus}
        >
          <Icon name="send" />
        </button>
      </form>
    </section>
  );
}
