import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Game } from "../state/game";
import { Board } from "../ui/Chain";
import { Chat, isWritingChat } from "../ui/Chat";
import { useApp } from "../ui/context";
import { Dock } from "../ui/Dock";
import { RoundTrip } from "../ui/Header";
import { Icon } from "../ui/Icon";
import { Page } from "../ui/Page";
import { Scoreboard } from "../ui/Scoreboard";

/** On a narrow screen, chat takes the chain's place while it is open. */
function ChatToggle({ open, onToggle }: { open: boolean; onToggle(): void }) {
  const { state, copy } = useApp();
  const newestMs = state.chat[state.chat.length - 1]?.sentUnixMs ?? 0n;
  const readUpToMs = useRef(newestMs);
  if (open) readUpToMs.current = newestMs;
  const unread = state.chat.filter((line) => !line.fromMe && line.sentUnixMs > readUpToMs.current);
  return (
    <button
      type="button"
      class="tool chat-toggle"
      aria-label={unread.length > 0 ? copy.chat.unread(unread.length) : copy.chat.title}
      aria-expanded={open}
      onClick={onToggle}
    >
      <Icon name={open ? "close" : "chat"} />
      {unread.length > 0 && <b class="badge">{unread.length}</b>}
    </button>
  );
}

export function Play({ game }: { game: Game }) {
  const { session, state, copy } = useApp();
  const [chatOpen, setChatOpen] = useState(false);
  useLayoutEffect(() => {
    if (game.turn.mine && !isWritingChat()) setChatOpen(false);
  }, [game.turn.mine]);
  return (
    <Page name={`play ${state.room ? "with-chat" : ""} ${chatOpen ? "chat-open" : ""}`}>
      <h1 class="spoken">{copy.game.title}</h1>
      <div class="table">
        <Scoreboard
          story={game}
          current={game.turn.playerId}
          level={session.preferences.level}
          seats={state.room?.players}
        />
        <RoundTrip />
        {state.room && <ChatToggle open={chatOpen} onToggle={() => setChatOpen(!chatOpen)} />}
      </div>
      <Board story={game}>
        {game.chain.length === 1 && <p class="how-to muted">{copy.game.howTo}</p>}
      </Board>
      <Dock game={game} />
      {state.room && <Chat />}
    </Page>
  );
}
