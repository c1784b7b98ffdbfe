import { useMemo, useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import { copyFrom } from "../device/clipboard";
import { useApp } from "./context";

export function QrCode({ text, label }: { text: string; label: string }) {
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

export function CopyLink({ link, label }: { link: string; label: string }) {
  const { copy } = useApp();
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<"copied" | "copyByHand">();
  const copyLink = () =>
    setOutcome(field.current && copyFrom(field.current) ? "copied" : "copyByHand");
  return (
    <>
      <div class="field-row">
        <input ref={field} name="link" readOnly value={link} aria-label={label} />
        <button type="button" class="button" onClick={copyLink}>
          {copy.share.copy}
        </button>
      </div>
      <p class="confirmation" role="status">
        {outcome && copy.share[outcome]}
      </p>
    </>
  );
}
