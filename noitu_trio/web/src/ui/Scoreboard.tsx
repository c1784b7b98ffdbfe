import type { Game } from "../state/game";
import { Avatar } from "./Avatar";
import { useApp } from "./context";
import { Name } from "./Name";

export function Scoreboard({ game }: { game: Game }) {
  const { state, copy } = useApp();
  // Between words, only the room hears of a player dropping or coming back.
  const isAway = (playerId: string) =>
    state.room?.players.some((seat) => seat.playerId === playerId && !seat.connected);
  return (
    <ol class="scoreboard" aria-label={copy.game.scores}>
      {game.players.map((player) => (
        <li
          key={player.playerId}
          class={player.eliminated ? "out" : ""}
          aria-current={player.playerId === game.turn.playerId}
        >
          <Avatar player={player} />
          <Name player={player} />
          <span class="score">
            <b>{player.score}</b>{" "}
            <small>
              {player.eliminated ? copy.game.out : isAway(player.playerId) && copy.game.away}
            </small>
          </span>
        </li>
      ))}
    </ol>
  );
}
