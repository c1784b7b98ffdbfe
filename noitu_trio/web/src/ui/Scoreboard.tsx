import { BOT_ID } from "../state/game";
import type { Story } from "../state/story";
import type { Level } from "../state/wish";
import type { PlayerScore, PlayerSlot } from "../wire";
import { Avatar } from "./Avatar";
import { useApp } from "./context";
import { Icon } from "./Icon";
import { Name } from "./Name";

interface Props {
  story: Story;
  /** The player to mark. */
  current: string;
  level?: Level;
  /** Between words, only the room hears of a player dropping or coming back. */
  seats?: PlayerSlot[];
}

export function Scoreboard({ story, current, level, seats }: Props) {
  const { copy } = useApp();
  const remark = ({ playerId, eliminated }: PlayerScore) => {
    if (eliminated) return copy.game.out;
    if (playerId === BOT_ID && level) return copy.game.level(copy.levels[level]);
    return seats?.some((seat) => seat.playerId === playerId && !seat.connected) && copy.game.away;
  };
  return (
    <ol class="scoreboard" aria-label={copy.game.scores}>
      {story.players.map((player) => (
        <li
          key={player.playerId}
          class={player.eliminated ? "out" : ""}
          aria-current={player.playerId === current}
        >
          <Avatar player={player} />
          <Name player={player} />
          <span class="score">
            <b>{player.score}</b>{" "}
            {player.lives > 0 && (
              <span
                class="lives"
                data-lives={player.lives}
                role="img"
                aria-label={copy.game.lives(player.lives)}
              >
                {Array.from({ length: player.lives }, (_, life) => (
                  <Icon key={life} name="heart" />
                ))}
              </span>
            )}{" "}
            <small>{remark(player)}</small>
          </span>
        </li>
      ))}
    </ol>
  );
}
