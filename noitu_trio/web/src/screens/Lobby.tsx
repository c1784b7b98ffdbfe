import type { Copy } from "../copy";
import { Chat } from "../ui/Chat";
import { useApp } from "../ui/context";
import { Invite } from "../ui/Invite";
import { Page } from "../ui/Page";
import { LastChain, Result } from "../ui/Result";
import { Seats } from "../ui/Seats";
import type { PlayerSlot, RoomState } from "../wire";

function whatIsAwaited(room: RoomState, me: PlayerSlot | undefined, copy: Copy): string {
  if (room.players.length < room.minPlayers) return copy.lobby.needPlayers(room.minPlayers);
  if (room.canStart) return me?.isOwner ? copy.lobby.allReady : copy.lobby.waitingForOwner;
  if (!me?.isOwner && !me?.ready) return copy.lobby.waitingForYou;
  const allHere = room.players.every((seat) => seat.connected);
  return allHere ? copy.lobby.waitingForGuests : copy.errors.player_offline;
}

function NextGame({ room }: { room: RoomState }) {
  const { session, state, copy } = useApp();
  const me = room.players.find((seat) => seat.isMe);
  const offline = state.link.status !== "online";
  return (
    <>
      {me?.isOwner ? (
        <button
          type="button"
          class="button primary"
          disabled={offline || !room.canStart}
          onClick={() => session.send({ case: "startGame", value: {} })}
        >
          {state.result ? copy.lobby.next : copy.lobby.start}
        </button>
      ) : (
        <button
          type="button"
          class={`button ${me?.ready ? "" : "primary"}`}
          disabled={offline}
          onClick={() => session.send({ case: "setReady", value: { ready: !me?.ready } })}
        >
          {me?.ready ? copy.lobby.unready : copy.lobby.setReady}
        </button>
      )}
      <p class="awaited muted" role="status">
        {whatIsAwaited(room, me, copy)}
      </p>
    </>
  );
}

export function Lobby({ room }: { room: RoomState }) {
  const { session, state, copy } = useApp();
  const { result } = state;
  const Title = result ? "h2" : "h1";
  return (
    <Page name="columns">
      <div class="column">
        {result && (
          <Result result={result}>
            <NextGame room={room} />
          </Result>
        )}
        <section class="card">
          <div class="title-row">
            <Title>{copy.lobby.title}</Title>
            <button type="button" class="quiet" onClick={() => session.leave()}>
              {copy.lobby.leave}
            </button>
          </div>
          <Seats room={room} />
          {!result && <NextGame room={room} />}
        </section>
        {!result && <Invite code={room.roomCode} />}
      </div>
      <div class="column">
        <Chat />
        <LastChain />
        {result && <Invite code={room.roomCode} />}
      </div>
    </Page>
  );
}
