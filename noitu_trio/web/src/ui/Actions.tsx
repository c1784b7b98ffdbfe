import { useState } from "preact/hooks";
import { type Game, isAgainstBot, isAlive } from "../state/game";
import { isOnline, isWatching } from "../state/state";
import { ConfirmButton } from "./ConfirmButton";
import { useApp } from "./context";
import { HostPanel } from "./HostPanel";
import { keepsFocus } from "./hooks";

/** On one device only the host may end the game, so its way out is behind the PIN. */
function WayOut({ game }: { game: Game }) {
  const { session, state, copy } = useApp();
  const [hosting, setHosting] = useState(false);
  if (game.oneDevice) {
    return (
      <>
        {hosting && <HostPanel game={game} onClose={() => setHosting(false)} />}
        <button type="button" class="quiet" onClick={() => setHosting(true)}>
          {copy.host.title}
        </button>
      </>
    );
  }
  if (!isWatching(state)) {
    return <ConfirmButton label={copy.game.leave} onConfirm={() => session.leave()} />;
  }
  return (
    <button type="button" class="quiet" onClick={() => session.leave()}>
      {copy.watch.stop}
    </button>
  );
}

export function Actions({ game }: { game: Game }) {
  const { session, state, copy } = useApp();
  const { mine, playerId } = game.turn;
  const mustWait = game.vote !== undefined || !isOnline(state);
  return (
    <div class="actions">
      {isAlive(game) && (
        <>
          <button
            type="button"
            class="quiet"
            disabled={mustWait || !mine}
            onClick={() => session.send({ case: "claimDeadEnd", value: {} })}
            {...keepsFocus}
          >
            {copy.game.claim}
          </button>
          {/* Keyed, so that a first tap is not confirmed in someone else's turn. */}
          <ConfirmButton
            key={game.turn.seq}
            label={copy.game.resign}
            disabled={mustWait || !mine}
            onConfirm={() => session.send({ case: "resign", value: {} })}
          />
          {!isAgainstBot(game) && (
            <ConfirmButton
              label={copy.vote.proposeEnd}
              disabled={mustWait}
              onConfirm={() => session.send({ case: "proposeEnd", value: { playerId } })}
            />
          )}
        </>
      )}
      <WayOut game={game} />
    </div>
  );
}
