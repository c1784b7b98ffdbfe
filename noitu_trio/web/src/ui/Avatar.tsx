export function Avatar({ player }: { player: { playerId: string; name: string } }) {
  const [initial] = player.name;
  return (
    <span class="avatar" data-seat={player.playerId} aria-hidden="true">
      {initial?.toUpperCase()}
    </span>
  );
}
