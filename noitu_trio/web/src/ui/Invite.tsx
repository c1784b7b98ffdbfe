import { HALL_PAGE } from "../state/pages";
import { isLoopback, roomPath } from "../state/wish";
import { PageLink } from "./address";
import { useApp } from "./context";
import { Icon } from "./Icon";
import { CopyLink, QrCode } from "./Share";

function LoopbackAdvice() {
  const { copy } = useApp();
  const port = location.port || "8080";
  return (
    <div class="advice">
      <p>{copy.invite.loopback}</p>
      <code>python -m noitu_trio --addr :{port}</code>
      <p>{copy.invite.loopbackThen}</p>
      <code>http://192.168.1.5:{port}</code>
    </div>
  );
}

export function Invite({ code }: { code: string }) {
  const { copy } = useApp();
  const link = location.origin + roomPath(code);
  return (
    <section class="invite card">
      <div class="ticket">
        <div>
          <h2>{copy.invite.title}</h2>
          <p class="muted">{copy.home.code}</p>
          <p class="room-code">{code}</p>
        </div>
        <QrCode text={link} label={copy.invite.qr} />
      </div>
      <CopyLink link={link} label={copy.invite.link} />
      <PageLink page={HALL_PAGE} class="button outlined">
        <Icon name="hall" />
        {copy.invite.fromHall}
      </PageLink>
      {isLoopback(location.hostname) && <LoopbackAdvice />}
    </section>
  );
}
