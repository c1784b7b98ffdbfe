import { ANIMALS } from "./animals";

interface Player {
  name: string;
  playerId?: string;
  look?: { colour: number; avatar: number };
}

/** A profile's animal in its colour, or else an initial in the seat's. */
export function Avatar({ player: { name, playerId, look } }: { player: Player }) {
  const [initial] = name;
  const animal = look && ANIMALS[look.avatar];
  return (
    <span
      class="avatar"
      data-seat={look ? undefined : playerId}
      data-colour={look?.colour}
      aria-hidden="true"
    >
      {animal ? (
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
          <path d={animal} />
        </svg>
      ) : (
        initial?.toUpperCase()
      )}
    </span>
  );
}
