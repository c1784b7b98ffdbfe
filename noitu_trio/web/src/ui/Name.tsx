import { useApp } from "./context";

/** A player's name, isolated so that one written right to left turns nothing around it. */
export function Name({ player }: { player: { name: string; isMe?: boolean } }) {
  const { copy } = useApp();
  return (
    <span class="name">
      <bdi>{player.name}</bdi>
      {player.isMe && <small>&nbsp;({copy.you})</small>}
    </span>
  );
}
