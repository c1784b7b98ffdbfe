import type { Copy } from "../copy";
import { isOnline, isSeated, mySeat } from "../state/state";
import { Chat } from "../ui/Chat";
import { useApp } from "../ui/context";
import { Invite } from "../ui/Invite";
import { Page } from "../ui/Page";
import { LastChain, Result } from "../ui/Result";
import { RoomOptions } from "../ui/RoomOptions";
import { Seats } from "../ui/Seats";
import { Watchers } from "../ui/Watchers";
import type { PlayerSlot, RoomState } from "../wire";

function whatIsAwaited(room: RoomState, me: PlayerSlot, copy: Copy): string {
  if (room.players.length < room.minPlayers) return copy.lobby.needPlayers(room.minPlayers);
  if (room.canStart) return me.isOwner ? copy.lobby.allReady : copy.lobby.waitingForOwner;
  if (!me.isOwner && !me.ready) return copy.lobby.waitingForYou;
  const allHere = room.players.every((seat) => seat.connected);
  return allHere ? copy.lobby.waitingForGuests : copy.errors.player_offline;
}

function TakeSeat({ room }: { room: RoomState }) {
  const { session, copy } = useApp();
  const isFull = room.players.length >= room.maxPlayers;
  return (
    <>
      <button
        type="button"
        class="button primary"
        disabled={isFull}
        onClick={() => session.enter({ kind: "join", code: room.roomCode })}
      >
        {copy.watch.sit}
      </button>
      <p class="awaited muted" role="status">
        {isFull ? copy.errors.room_full : copy.watch.between}
      </p>
    </>
  );
}

function NextGame({ room }: { room: RoomState }) {
  const { session, state, copy } = useApp();
  const me = mySeat(state);
  const offline = !isOnline(state);
  if (!me) return <TakeSeat room={room} />;
  return (
    <>
      {me.isOwner ? (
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
          class={`button ${me.ready ? "" : "primary"}`}
          disabled={offline}
          onClick={() => session.send({ case: "setReady", value: { ready: !me.ready } })}
        >
          {me.ready ? copy.lobby.unready : copy.lobby.setReady}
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
  const seated = isSeated(state);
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
            <Watchers />
            <button type="button" class="quiet" onClick={() => session.leave()}>
              {seated ? copy.lobby.leave : copy.watch.stop}
            </button>
          </div>
          <Seats room={room} />
          {!result && <NextGame room={room} />}
        </section>
        {seated && !result && <Invite code={room.roomCode} />}
      </div>
      <div class="column">
        {room.options && <RoomOptions options={room.options} />}
        {seated && <Chat />}
        <LastChain />
        {seated && result && <Invite code={room.roomCode} />}
      </div>
    </Page>
  );
}
