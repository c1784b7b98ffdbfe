/** One logical connection to the server, carried by as many sockets as the network makes it need. */
import { decode, encode, type Heard, PROTOCOL_VERSION, type Request } from "../wire";
import { ServerClock } from "./clock";

export const PING_EVERY_MS = 3000;
export const ANSWER_WITHIN_MS = 5000;
export const WAKE_ANSWER_WITHIN_MS = 1500;
export const OPEN_WITHIN_MS = 8000;
export const MAX_REFUSALS = 4;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;

const CLOSE_REPLACED = 1000;
const CLOSE_REFUSED = 1008;

export type Link =
  | { status: "connecting" | "elsewhere" }
  | { status: "online"; roundTripMs: number }
  | { status: "refused"; reason: string };

export interface Owner {
  /** What to greet a new socket with, or nothing if another tab has taken the seat. */
  hello(): { resumeToken: string; nickname: string; behind: Request[] } | undefined;
  /**
   * The whole answer to a Hello, at once: the Welcome, a resume's replay or its refusal,
   * then the answers to what went behind it.
   */
  greeted(messages: Heard[]): void;
  heard(message: Heard): void;
  linkChanged(link: Link): void;
}

export interface Network {
  openSocket(): WebSocket;
  /** Whether the server answers plain HTTP, which tells a refused socket from a lost network. */
  serverIsUp(): Promise<boolean>;
}

export class Connection {
  readonly clock = new ServerClock();
  #socket: WebSocket | undefined;
  /** What this socket has heard before its first Pong, which marks the end of any replay. */
  #greeting: Heard[] | undefined;
  #saidHello = false;
  #lastError = "";
  #failures = 0;
  #refusals = 0;
  #stopped = false;
  /** The next ping, or between sockets the next attempt. */
  #next: number | undefined;
  #watchdog: number | undefined;

  constructor(
    private readonly owner: Owner,
    private readonly network: Network,
  ) {}

  /** Start over on a new socket. What was sent on the old one still goes out. */
  open(): void {
    this.#stopped = false;
    this.#failures = this.#refusals = 0;
    this.#attempt();
  }

  /** Send a request if the server can hear it now, and say whether it could. */
  send(request: Request): boolean {
    if (!this.#socket || this.#greeting) return false;
    this.#socket.send(encode(request));
    return true;
  }

  /** Send a change to what goes behind each Hello. Before this socket's Hello there is no need. */
  amend(request: Request): void {
    if (this.#socket && this.#saidHello) this.#socket.send(encode(request));
  }

  /** The page or the network is back: find out quickly whether the socket survived. */
  wake(): void {
    if (this.#stopped) return;
    this.#failures = 0;
    if (this.#socket && !this.#greeting) this.#ping(WAKE_ANSWER_WITHIN_MS);
    else this.#attempt();
  }

  #attempt(): void {
    this.#discard({ status: "connecting" });
    const socket = this.network.openSocket();
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#greet(socket);
    socket.onmessage = (event) => this.#receive(decode(event.data));
    socket.onclose = (event) => this.#closed(event.code);
    this.#socket = socket;
    this.#greeting = [];
    this.#saidHello = false;
    this.#lastError = "";
    this.#expectAnswer(OPEN_WITHIN_MS);
  }

  #greet(socket: WebSocket): void {
    const hello = this.owner.hello();
    if (hello) {
      const { behind, ...mine } = hello;
      const value = { protocolVersion: PROTOCOL_VERSION, extended: true, ...mine };
      socket.send(encode({ case: "hello", value }));
      for (const request of behind) socket.send(encode(request));
      this.#saidHello = true;
      this.#ping(OPEN_WITHIN_MS);
    } else {
      this.#stop({ status: "elsewhere" });
    }
  }

  #ping(answerWithinMs: number): void {
    clearTimeout(this.#next);
    const clientTimeMs = BigInt(Math.floor(performance.now()));
    this.#socket?.send(encode({ case: "ping", value: { clientTimeMs } }));
    this.#expectAnswer(answerWithinMs);
  }

  #expectAnswer(withinMs: number): void {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#retry(), withinMs);
  }

  #receive(message: Heard): void {
    if (message.case === "error") this.#lastError = message.value.code;
    if (message.case === "pong") {
      const { clientTimeMs, serverTimeMs } = message.value;
      this.#answered(this.clock.measure(Number(clientTimeMs), Number(serverTimeMs)));
    } else if (this.#greeting) {
      this.#greeting.push(message);
      this.#expectAnswer(OPEN_WITHIN_MS); // A long replay on a slow link is not a dead socket.
    } else {
      this.owner.heard(message);
    }
  }

  #answered(roundTripMs: number): void {
    const greeting = this.#greeting;
    this.#greeting = undefined;
    this.#failures = this.#refusals = 0;
    clearTimeout(this.#watchdog);
    clearTimeout(this.#next);
    // The first Pong queued behind the replay, so it timed the clock poorly: ask again at once.
    this.#next = setTimeout(() => this.#ping(ANSWER_WITHIN_MS), greeting ? 0 : PING_EVERY_MS);
    if (greeting) this.owner.greeted(greeting);
    this.owner.linkChanged({ status: "online", roundTripMs });
  }

  #closed(code: number): void {
    if (code === CLOSE_REPLACED) {
      this.#stop({ status: "elsewhere" });
    } else if (code === CLOSE_REFUSED) {
      this.#stop({ status: "refused", reason: this.#lastError || "socket_refused" });
    } else {
      if (this.#greeting) void this.#countRefusal();
      this.#retry();
    }
  }

  /** A browser hides why an upgrade failed. If it keeps failing while HTTP works, it is meant. */
  async #countRefusal(): Promise<void> {
    const isUp = await this.network.serverIsUp();
    if (this.#failures === 0 || this.#stopped) return;
    this.#refusals = isUp ? this.#refusals + 1 : 0;
    if (this.#refusals >= MAX_REFUSALS) this.#stop({ status: "refused", reason: "socket_refused" });
  }

  #retry(): void {
    this.#discard({ status: "connecting" });
    const longestMs = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LAST_RETRY_MS);
    // Spread out, so that a restarted server does not meet all its players in one instant.
    this.#next = setTimeout(() => this.#attempt(), longestMs * (0.5 + Math.random() / 2));
  }

  #stop(link: Link): void {
    this.#stopped = true;
    this.#discard(link);
  }

  #discard(link: Link): void {
    clearTimeout(this.#next);
    clearTimeout(this.#watchdog);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = undefined;
    }
    this.owner.linkChanged(link);
  }
}
