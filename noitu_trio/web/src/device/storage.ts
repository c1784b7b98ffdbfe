export interface Slot<T> {
  read(): T | undefined;
  /** Writing `undefined` empties the slot. */
  write(value: T | undefined): void;
}

/** A stored value. Where the browser forbids storage, nothing is kept and nothing fails. */
export function slot<T>(area: "localStorage" | "sessionStorage", name: string): Slot<T> {
  const key = `noitu.${name}`;
  return {
    read() {
      try {
        return JSON.parse(globalThis[area].getItem(key) ?? "null") ?? undefined;
      } catch {
        return undefined;
      }
    },
    write(value) {
      try {
        if (value === undefined) globalThis[area].removeItem(key);
        else globalThis[area].setItem(key, JSON.stringify(value));
      } catch {
        // The game goes on from memory.
      }
    },
  };
}
