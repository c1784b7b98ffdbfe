import { useApp } from "./context";

export function Moment({ unixMs, dated }: { unixMs: number | bigint; dated?: boolean }) {
  const { language } = useApp().session.preferences;
  const style = { timeStyle: "short", dateStyle: dated ? "medium" : undefined } as const;
  return <time>{new Date(Number(unixMs)).toLocaleString(language, style)}</time>;
}
