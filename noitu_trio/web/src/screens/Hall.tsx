import { useLayoutEffect } from "preact/hooks";
import { isOnline, isSeated } from "../state/state";
import { Avatar } from "../ui/Avatar";
import { PageTitle } from "../ui/address";
import { RuleTags } from "../ui/HouseRules";
import { Icon } from "../ui/Icon";
import { Name } from "../ui/Name";
import { Page } from "../ui/Page";
import { Pager } from "../ui/Pager";
import { usePage } from "../ui/pageContext";
import { Switch } from "../ui/Switch";
import type { HallPlayer, HallRoom } from "../wire";
import "../styles/hall.css";

function Room({ room }: { room: HallRoom }) {
  const { session, state, copy } = usePage();
  const { roomCode: code, players, maxPlayers, playing, options } = room;
  const owner = players[0]?.name ?? "";
  const isMine = code === state.room?.roomCode && isSeated(state);
  const watch = () => session[isSeated(state) ? "leave" : "enter"]({ kind: "watch", code });
  return (
    <li>
      <div class="who">
        <span class="name">
          <bdi>{copy.hall.roomOf(owner)}</bdi>
        </span>
        <small class={playing ? "" : "ready"}>
          {copy.hall[playing ? "playing" : "waiting"]} · {players.length}/{maxPlayers}
        </small>
      </div>
      <ul class="faces">
        {players.map((player, place) => (
          <li key={place} title={player.name}>
            <Avatar player={{ ...player, playerId: `p${place + 1}` }} />
            <span class="spoken">{player.name}</span>
          </li>
        ))}
      </ul>
      {options && <RuleTags rules={options} />}
      {!isMine && (
        <div class="answers">
          {!playing && players.length < maxPlayers && (
            <button
              type="button"
              class="button primary"
              onClick={() => session.enter({ kind: "join", code })}
            >
              {copy.watch.sit}
              <span class="spoken">: {copy.hall.roomOf(owner)}</span>
            </button>
          )}
          {options?.allowWatchers && (
            <button type="button" class="button" onClick={watch}>
              <Icon name="eye" />
              {copy.hall.watch}
              <span class="spoken">: {copy.hall.roomOf(owner)}</span>
            </button>
          )}
        </div>
      )}
    </li>
  );
}

function Idler({ player }: { player: HallPlayer }) {
  const { session, state, copy } = usePage();
  const isMe = player.id === state.hallId;
  const asked = state.invitations.some(({ fromMe, other }) => fromMe && other?.id === player.id);
  return (
    <li>
      <Avatar player={player} />
      <div class="who">
        <Name player={{ ...player, isMe }} />
      </div>
      {!isMe && (
        <button
          type="button"
          class="button"
          aria-disabled={asked || !isOnline(state)}
          onClick={() => asked || session.send({ case: "invite", value: { id: player.id } })}
        >
          {asked ? copy.hall.invited : copy.hall.invite} <span class="spoken">{player.name}</span>
        </button>
      )}
    </li>
  );
}

function Blocked() {
  const { session, copy } = usePage();
  const { presence } = session;
  if (presence.blocked.length === 0) return null;
  return (
    <section class="card">
      <h2>{copy.hall.blocked}</h2>
      <ul class="people">
        {presence.blocked.map((player) => (
          <li key={player.id}>
            <div class="who">
              <Name player={player} />
            </div>
            <button type="button" class="quiet" onClick={() => presence.unblock(player.id)}>
              {copy.hall.unblock} <span class="spoken">{player.name}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Hall() {
  const { session, state, copy } = usePage();
  const { presence } = session;
  const { hall } = state;
  useLayoutEffect(() => {
    session.introduce();
    presence.watchHall(0);
    return () => presence.watchHall(undefined);
  }, [session, presence]);

  return (
    <Page name="columns hall">
      <PageTitle>{copy.home.hall}</PageTitle>
      <div class="column">
        <section class="card">
          <h2>{copy.hall.players}</h2>
          <Switch
            {...copy.hall.listed}
            on={presence.listed}
            onChange={(on) => presence.setListed(on)}
          />
          {hall?.players.length ? (
            <ul class="people" aria-label={copy.hall.players}>
              {hall.players.map((player) => (
                <Idler key={player.id} player={player} />
              ))}
            </ul>
          ) : (
            <p class="nothing">{hall ? copy.hall.noPlayers : copy.link.loading}</p>
          )}
        </section>
      </div>
      <div class="column">
        <section class="card">
          <h2>{copy.hall.rooms}</h2>
          {hall?.rooms.length ? (
            <ul class="rooms">
              {hall.rooms.map((room) => (
                <Room key={room.roomCode} room={room} />
              ))}
            </ul>
          ) : (
            <p class="nothing">{hall ? copy.hall.noRooms : copy.link.loading}</p>
          )}
        </section>
        <Blocked />
      </div>
      {hall && (
        <Pager
          page={hall.page}
          more={hall.page + 1 < hall.pages}
          onTurn={(page) => presence.watchHall(page)}
        />
      )}
    </Page>
  );
}
