import { BOT_ID, type Game } from "../state/game";
import type { PlayerScore } from "../wire";
import { Avatar } from "./Avatar";
import { useApp } from "./context";
import { Name } from "./Name";

export function Scoreboard({ game }: { game: Game }) {
  const { session, state, copy } = useApp();
  const remark = ({ playerId, eliminated }: PlayerScore) => {
    if (eliminated) return copy.game.out;
    if (playerId === BOT_ID) return copy.game.level(copy.levels[session.preferences.level]);
    // Between words, only the room hears of a player dropping or coming back.
    const seat = state.room?.players.find((held) => held.playerId === playerId);
    return seat?.connected === false && copy.game.away;
  };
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
            <b>{player.score}</b> <small>{remark(player)}</small>
          </span>
        </li>
      ))}
    </ol>
  );
}
