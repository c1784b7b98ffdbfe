/** What the server forgets with each connection, so that each new socket must say it again. */
import { slot } from "../device/storage";
import type { HallPlayer, Heard, Request } from "../wire";

/** The most that the server takes. Past it the oldest is forgiven. */
export const MAX_BLOCKED = 100;

interface Blocked {
  id: string;
  name: string;
}

const storedKey = slot<unknown>("localStorage", "profile");
const storedBlocks = slot<unknown>("localStorage", "blocked");
const storedListing = slot<unknown>("sessionStorage", "listed");

function loadKey(): string | undefined {
  const key = storedKey.read();
  return typeof key === "string" ? key : undefined;
}

function loadBlocked(): Blocked[] {
  const kept = storedBlocks.read();
  return (Array.isArray(kept) ? kept : [])
    .filter((each) => typeof each?.id === "string" && typeof each.name === "string")
    .slice(-MAX_BLOCKED);
}

export class Presence {
  /** The secret that proves the profile to be this player's. */
  key = loadKey();
  blocked = loadBlocked();
  listed = storedListing.read() === true;
  #hallPage: number | undefined;
  /** A key from another device. It replaces ours only once the server has taken it. */
  #keyOnTrial: string | undefined;

  constructor(private readonly tell: (request: Request) => void) {}

  /** What goes behind a new socket's Hello. */
  requests(): Request[] {
    this.#keyOnTrial = undefined;
    this.key = loadKey() ?? this.key; // Another tab may have made a profile.
    const requests: Request[] = [];
    if (this.key) requests.push({ case: "useProfile", value: { key: this.key } });
    if (this.blocked.length > 0) requests.push(this.#blocking());
    if (this.listed) requests.push(this.#listing());
    if (this.#hallPage !== undefined) requests.push(this.#hall());
    return requests;
  }

  heard(message: Heard): void {
    if (message.case === "profileState") {
      const { look, key } = message.value;
      this.#keep(look && (key || this.#keyOnTrial || this.key));
    } else if (message.case === "error" && message.value.code === "unknown_profile") {
      this.#keep(this.#keyOnTrial && this.key);
    }
  }

  tryKey(key: string): void {
    this.#keyOnTrial = key;
    this.tell({ case: "useProfile", value: { key } });
  }

  setListed(listed: boolean): void {
    this.listed = listed;
    storedListing.write(listed);
    this.tell(this.#listing());
  }

  /** Follow a page of the hall, or with none, stop. */
  watchHall(page: number | undefined): void {
    this.#hallPage = page;
    this.tell(this.#hall());
  }

  block({ id, name, look }: HallPlayer): void {
    const lasting = look?.profileId || id;
    this.#setBlocked([
      ...this.blocked.filter((each) => each.id !== lasting),
      { id: lasting, name },
    ]);
  }

  unblock(id: string): void {
    this.#setBlocked(this.blocked.filter((each) => each.id !== id));
  }

  #keep(key: string | undefined): void {
    this.key = key;
    this.#keyOnTrial = undefined;
    storedKey.write(key);
  }

  #setBlocked(blocked: Blocked[]): void {
    this.blocked = blocked.slice(-MAX_BLOCKED);
    storedBlocks.write(this.blocked);
    this.tell(this.#blocking());
  }

  #blocking(): Request {
    return { case: "blockPlayers", value: { ids: this.blocked.map(({ id }) => id) } };
  }

  #listing(): Request {
    return { case: "setListed", value: { listed: this.listed } };
  }

  #hall(): Request {
    const page = this.#hallPage;
    return page === undefined
      ? { case: "leaveHall", value: {} }
      : { case: "watchHall", value: { page } };
  }
}
