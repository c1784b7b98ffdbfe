import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { shownLines } from "../state/chat";
import { type Game, isAlive } from "../state/game";
import { mySeat } from "../state/state";
import { Board } from "../ui/Chain";
import { Chat, isWritingChat } from "../ui/Chat";
import { useApp } from "../ui/context";
import { Dock } from "../ui/Dock";
import { RoundTrip } from "../ui/Header";
import { Icon } from "../ui/Icon";
import { Page } from "../ui/Page";
import { Scoreboard } from "../ui/Scoreboard";
import { Watchers } from "../ui/Watchers";

/** On a narrow screen, chat takes the chain's place while it is open. */
function ChatToggle({ open, onToggle }: { open: boolean; onToggle(): void }) {
  const { state, copy } = useApp();
  const lines = shownLines(state.chat);
  const newestMs = lines[lines.length - 1]?.sentUnixMs ?? 0n;
  const readUpToMs = useRef(newestMs);
  if (open) readUpToMs.current = newestMs;
  const unread = lines.filter((line) => !line.fromMe && line.sentUnixMs > readUpToMs.current);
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
  const hasChat = mySeat(state) !== undefined;
  const [chatOpen, setChatOpen] = useState(false);
  useLayoutEffect(() => {
    if (game.turn.mine && !isWritingChat()) setChatOpen(false);
  }, [game.turn.mine]);
  return (
    <Page name={`play ${hasChat ? "with-chat" : ""} ${chatOpen ? "chat-open" : ""}`}>
      <h1 class="spoken">{copy.game.title}</h1>
      <div class="table">
        <Scoreboard
          story={game}
          current={game.turn.playerId}
          level={session.preferences.level}
          seats={state.room?.players}
        />
        <RoundTrip />
        <Watchers />
        {hasChat && <ChatToggle open={chatOpen} onToggle={() => setChatOpen(!chatOpen)} />}
      </div>
      <Board story={game}>
        {game.chain.length === 1 && isAlive(game) && <p class="how-to muted">{copy.game.howTo}</p>}
      </Board>
      <Dock game={game} />
      {hasChat && <Chat />}
    </Page>
  );
}
