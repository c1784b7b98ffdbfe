/**
 * Sending from a box that an input method is still writing in.
 *
 * Vietnamese keyboards hold the last syllable in a composition. Browsers end it before the Enter
 * key's event or after it, may report that key twice, and may fire no `input` event for the final
 * text. So the text is only ever read from the box, once the composition is over.
 */

/** How long an input method gets to end its composition before we end it. */
export const COMMIT_WITHIN_MS = 150;

export interface Box {
  value: string;
  /** Make the input method commit what it is composing. */
  commit(): void;
}

export class Composer {
  #composing = false;
  #pending: number | undefined;
  /** The box was emptied under a composition, whose late end may write its text back. */
  #abandoned = false;

  /** `deliver` says whether it took the text. If it did not, the text stays in the box. */
  constructor(
    private readonly box: Box,
    private readonly deliver: (text: string) => boolean,
  ) {}

  compositionStarted(): void {
    this.#composing = true;
    this.#abandoned = false;
  }

  compositionEnded(): void {
    this.#composing = false;
    // Some browsers write the final text only after this event.
    if (this.#pending !== undefined) this.#sendAfter(0);
    else if (this.#abandoned) setTimeout(() => this.clear());
    this.#abandoned = false;
  }

  /** Enter was pressed. `inComposition` is the key event's own word on that. */
  enter(inComposition = false): void {
    if (this.#pending !== undefined) return;
    this.#composing ||= inComposition;
    if (this.#composing) this.#sendAfter(COMMIT_WITHIN_MS);
    else this.#send();
  }

  /** Send was tapped. The box keeps the focus, so nothing else would end its composition. */
  tap(): void {
    this.enter();
    if (this.#composing) this.box.commit();
  }

  clear(): void {
    this.box.value = "";
  }

  /** Put text back, unless the player has begun something else. */
  restore(text: string): void {
    if (this.box.value !== "") return;
    this.box.value = text;
    this.#abandoned = false;
  }

  #sendAfter(delayMs: number): void {
    clearTimeout(this.#pending);
    this.#pending = setTimeout(() => this.#send(), delayMs);
  }

  #send(): void {
    if (this.#composing) this.box.commit();
    clearTimeout(this.#pending);
    this.#pending = undefined;
    const text = this.box.value.trim();
    if (text === "" || !this.deliver(text)) return;
    this.clear();
    this.#abandoned = this.#composing;
    this.#composing = false;
  }
}
