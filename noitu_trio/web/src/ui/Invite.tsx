import { useMemo, useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import { copyFrom } from "../device/clipboard";
import { isLoopback, roomPath } from "../state/wish";
import { useApp } from "./context";

function QrCode({ text, label }: { text: string; label: string }) {
  const { size, data } = useMemo(() => encode(text, { ecc: "M", border: 4 }), [text]);
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label}>
      <path d={squares.join("")} />
    </svg>
  );
}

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
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<"copied" | "copyByHand">();
  const link = location.origin + roomPath(code);
  const copyLink = () =>
    setOutcome(field.current && copyFrom(field.current) ? "copied" : "copyByHand");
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
      <div class="field-row">
        <input ref={field} name="link" readOnly value={link} aria-label={copy.invite.link} />
        <button type="button" class="button" onClick={copyLink}>
          {copy.invite.copy}
        </button>
      </div>
      <p role="status">{outcome && copy.invite[outcome]}</p>
      {isLoopback(location.hostname) && <LoopbackAdvice />}
    </section>
  );
}
