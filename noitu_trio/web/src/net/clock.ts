const SAMPLES_KEPT = 8;

interface Sample {
  offsetMs: number;
  roundTripMs: number;
}

/** The server's time, estimated from pings. The device's own date is never read. */
export class ServerClock {
  #samples: Sample[] = [];

  /** Learn from a ping that left at `sentMs` on the page's timer and has just been answered. */
  measure(sentMs: number, serverMs: number): number {
    const roundTripMs = performance.now() - sentMs;
    const offsetMs = serverMs - (sentMs + roundTripMs / 2);
    // A sample is right to half its round trip. Older ones that cannot agree with this one date
    // from before the device slept, which stops the page's timer.
    const agreeing = this.#samples.filter(
      (old) => Math.abs(old.offsetMs - offsetMs) <= (old.roundTripMs + roundTripMs) / 2 + 1,
    );
    this.#samples = [...agreeing, { offsetMs, roundTripMs }].slice(-SAMPLES_KEPT);
    return roundTripMs;
  }

  /** Milliseconds until a deadline on the server's clock, stopping at zero. */
  until(deadlineMs: number): number {
    const [best] = [...this.#samples].sort((a, b) => a.roundTripMs - b.roundTripMs);
    return best ? Math.max(0, deadlineMs - performance.now() - best.offsetMs) : 0;
  }
}
