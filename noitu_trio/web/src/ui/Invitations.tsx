import type { HallPlayer } from "../wire";
import { Avatar } from "./Avatar";
import { useApp } from "./context";
import { useTimeLeft } from "./hooks";

function Invitation({ from, expiresMs }: { from: HallPlayer; expiresMs: number }) {
  const { session, copy } = useApp();
  const seconds = Math.ceil(useTimeLeft(expiresMs) / 1000);
  const answer = (accept: boolean) =>
    session.send({ case: "answerInvitation", value: { id: from.id, accept } });
  const block = () => {
    answer(false);
    session.presence.block(from);
  };
  return (
    <div class="invitation card">
      <Avatar player={from} />
      <p>
        <bdi>{from.name}</bdi> {copy.invitation.asks}
      </p>
      <small aria-hidden="true">{copy.seconds(seconds)}</small>
      <div class="answers">
        <button type="button" class="button primary" onClick={() => answer(true)}>
          {copy.invitation.accept}
        </button>
        <button type="button" class="button" onClick={() => answer(false)}>
          {copy.invitation.decline}
        </button>
        <button type="button" class="quiet" onClick={block}>
          {copy.invitation.block}
        </button>
      </div>
    </div>
  );
}

/** The oldest open invitation, on whatever screen. Any others wait behind it. */
export function Invitations() {
  const { other, expiresUnixMs } = useApp().state.invitations.find(({ fromMe }) => !fromMe) ?? {};
  return (
    <div aria-live="assertive">
      {other && <Invitation key={other.id} from={other} expiresMs={Number(expiresUnixMs)} />}
    </div>
  );
}
