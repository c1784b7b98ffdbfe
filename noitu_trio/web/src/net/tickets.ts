import type { Slot } from "../device/storage";

export interface Ticket {
  /** Names the seat across resumes, each of which changes the token. */
  seat: string;
  token: string;
}

/**
 * Keeps a seat's resume token twice: for this tab, so that a reload finds its own seat, and for
 * the device, so that a link opened again from a chat app finds it too.
 */
export class Tickets {
  #held: Ticket | undefined;

  constructor(
    private readonly tab: Slot<Ticket>,
    private readonly device: Slot<Ticket>,
  ) {}

  /** Take up the newest ticket for this tab's seat, or else for the device's. */
  claim(): { token: string; wasOurs: boolean } | undefined {
    const ours = this.#held ?? this.tab.read();
    const shared = this.device.read();
    this.#held = ours && ours.seat !== shared?.seat ? ours : shared;
    return this.#held && { token: this.#held.token, wasOurs: ours !== undefined };
  }

  /** Whether any seat that `claim` could take up would be another tab's. */
  get isForeign(): boolean {
    return (this.#held ?? this.tab.read()) === undefined;
  }

  get isHeld(): boolean {
    return this.#held !== undefined;
  }

  keep(token: string): void {
    if (this.#held?.token === token) return;
    this.#held = { seat: this.#held?.seat ?? token, token };
    this.tab.write(this.#held);
    this.device.write(this.#held);
  }

  /** Whether another tab has resumed this seat since we last did. */
  takenElsewhere(): boolean {
    const shared = this.device.read();
    return shared?.seat === this.#held?.seat && shared?.token !== this.#held?.token;
  }

  forget(): void {
    if (!this.#held) return;
    if (this.device.read()?.token === this.#held.token) this.device.write(undefined);
    this.tab.write(undefined);
    this.#held = undefined;
  }
}
