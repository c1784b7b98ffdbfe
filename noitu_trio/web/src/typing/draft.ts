import { slot } from "../device/storage";

const stored = slot<{ key: string; text: string }>("sessionStorage", "draft");

/** The half-typed word, kept across a reload for the one turn that `key` names. */
export const draft = {
  read(key: string): string {
    const kept = stored.read();
    return kept?.key === key ? kept.text : "";
  },
  write: (key: string, text: string) => stored.write({ key, text }),
  clear: () => stored.write(undefined),
};
