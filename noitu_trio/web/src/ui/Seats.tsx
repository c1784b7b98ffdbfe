import { useState } from "preact/hooks";
import { mySeat } from "../state/state";
import type { PlayerSlot, RoomState } from "../wire";
import { Avatar } from "./Avatar";
import { useApp } from "./context";
import { Icon } from "./Icon";
import { Name } from "./Name";
import { NameField } from "./NameField";

/** A new name means taking a seat anew, which would cost an owner the room or anyone wins. */
function canRename(seat: PlayerSlot): boolean {
  return seat.isMe && !seat.isOwner && seat.wins === 0 && !seat.look;
}

function Seat({ seat, room, onRename }: { seat: PlayerSlot; room: RoomState; onRename(): void }) {
  const { session, state, copy } = useApp();
  const iAmOwner = mySeat(state)?.isOwner;
  const role = seat.isOwner ? copy.lobby.owner : copy.lobby[seat.ready ? "ready" : "notReady"];
  const kick = () => session.send({ case: "kickPlayer", value: { playerId: seat.playerId } });
  return (
    <li>
      <Avatar player={seat} />
      <div class="who">
        <Name player={seat} />
        <small class={seat.ready && seat.connected ? "ready" : ""}>
          {seat.connected ? role : copy.lobby.away(Math.round(room.graceMs / 1000))}
          {seat.wins > 0 && ` · ${copy.lobby.wins(seat.wins)}`}
        </small>
      </div>
      {iAmOwner && !seat.isMe && !seat.ready && (
        <button type="button" class="tool" aria-label={copy.lobby.kick(seat.name)} onClick={kick}>
          <Icon name="close" />
        </button>
      )}
      {canRename(seat) && (
        <button type="button" class="tool" aria-label={copy.lobby.rename} onClick={onRename}>
          <Icon name="edit" />
        </button>
      )}
    </li>
  );
}

export function Seats({ room }: { room: RoomState }) {
  const { session, copy } = useApp();
  const [renaming, setRenaming] = useState(false);
  const rejoin = (event: Event) => {
    event.preventDefault();
    session.leave({ kind: "join", code: room.roomCode });
  };
  return (
    <>
      <ul class="people" aria-label={copy.lobby.title} aria-live="polite">
        {room.players.map((seat) => (
          <Seat
            key={seat.playerId}
            seat={seat}
            room={room}
            onRename={() => setRenaming(!renaming)}
          />
        ))}
        {room.players.length < room.maxPlayers && (
          <li class="muted">
            <span class="avatar empty" />
            {copy.lobby.free(room.maxPlayers - room.players.length)}
          </li>
        )}
      </ul>
      {renaming && room.players.some(canRename) && (
        <form class="field-row" onSubmit={rejoin}>
          <NameField />
          <button type="submit" class="button">
            {copy.lobby.save}
          </button>
        </form>
      )}
    </>
  );
}
