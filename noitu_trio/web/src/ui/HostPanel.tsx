import { useLayoutEffect, useRef } from "preact/hooks";
import type { Game } from "../state/game";
import { nameOf } from "../state/story";
import type { HostAction } from "../wire";
import { useApp } from "./context";
import { Icon } from "./Icon";
import { PinField, pinOf } from "./PinField";

/** Each action asks for the PIN afresh, since the phone goes straight back to the players. */
export function HostPanel({ game, onClose }: { game: Game; onClose(): void }) {
  const { session, copy } = useApp();
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector("input")?.focus(), []);

  const button = (label: string, action: HostAction["action"]) => {
    const act = () => {
      if (!form.current?.reportValidity()) return;
      session.dismissNotice();
      if (session.send({ case: "hostAction", value: { pin: pinOf(form.current), action } }))
        onClose();
    };
    return (
      <button key={label} type="button" class="button" onClick={act}>
        {label}
      </button>
    );
  };

  return (
    <form
      ref={form}
      class="host card"
      aria-label={copy.host.title}
      onKeyDown={(event) => event.key === "Escape" && onClose()}
      onSubmit={(event) => event.preventDefault()}
    >
      <div class="title-row">
        <h2>{copy.host.title}</h2>
        <button type="button" class="tool" aria-label={copy.close} onClick={onClose}>
          <Icon name="close" />
        </button>
      </div>
      <PinField>{copy.host.pin}</PinField>
      {button(copy.host.skip(nameOf(game, game.turn.playerId)), {
        case: "skipTurn",
        value: game.turn.seq,
      })}
      {game.players
        .filter(({ eliminated }) => !eliminated)
        .map(({ playerId, name }) =>
          button(copy.host.remove(name), { case: "removePlayer", value: playerId }),
        )}
      {button(copy.host.end, { case: "endGame", value: true })}
    </form>
  );
}
