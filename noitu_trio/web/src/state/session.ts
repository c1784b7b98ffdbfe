/** Joins the connection to the state: what the player can do, and what a new socket must redo. */
import { Connection, type Link, type Network, type Owner } from "../net/connection";
import type { Tickets } from "../net/tickets";
import type { Heard, Request } from "../wire";
import { withMuting } from "./chat";
import { greet, hear } from "./hearing";
import { pageAt, replayIdOf } from "./pages";
import { loadPreferences, type Preferences, savePreferences } from "./preferences";
import { Presence } from "./presence";
import {
  hasOpenedRoom,
  INITIAL,
  isOnline,
  isSeated,
  isWatching,
  mySeat,
  runningGame,
  type State,
  unseated,
} from "./state";
import { requestFor, type Wish, wishOfLink } from "./wish";

const TYPING_EVERY_MS = 2000;

export class Session implements Owner {
  state = INITIAL;
  preferences = loadPreferences();
  onChange = () => {};
  /** The last game asked for on one device. It holds the PIN, so it is never stored. */
  lastDeviceGame: Wish | undefined;
  readonly connection: Connection;
  readonly presence = new Presence((request) => {
    this.connection.amend(request);
    this.onChange();
  });
  #token = "";
  #typedAtMs = -Infinity;
  #greetedAs: string | undefined;
  /** This tab held a seat before it was reloaded. */
  #reloadedInSeat = false;

  constructor(
    network: Network,
    private readonly tickets: Tickets,
  ) {
    this.connection = new Connection(this, network);
  }

  /** Resume the stored seat if there is one, then do what the page's address asks. */
  start(url: URL): void {
    savePreferences(this.preferences); // A name drawn at random stays the player's.
    const asked = wishOfLink(url);
    if (typeof asked === "string") this.#change({ notice: { key: asked } });
    else if (asked) this.#change({ wish: asked, arriving: true });
    this.show(pageAt(url.pathname));
    // A replay opened beside a game must not take the seat from it.
    if (replayIdOf(this.state.page) && this.tickets.isForeign) this.connection.open();
    else this.reconnect();
  }

  show(page: string | undefined): void {
    if (!runningGame(this.state)) this.#change({ page });
  }

  /** Connect again after a refusal, or take the seat back from another tab. */
  reconnect(): void {
    const ticket = this.tickets.claim();
    if (ticket) {
      this.#token = ticket.token;
      this.#reloadedInSeat = ticket.wasOurs;
      this.#change({ arriving: true });
    }
    this.connection.open();
  }

  prefer(change: Partial<Preferences>): void {
    this.preferences = { ...this.preferences, ...change };
    savePreferences(this.preferences);
    this.onChange();
  }

  enter(wish: Wish): void {
    const wasQueued = this.state.wish?.kind === "match";
    if (wasQueued) this.send({ case: "cancelQuickMatch", value: {} });
    else if (this.state.wish && isOnline(this.state)) return; // A double tap.
    if (wish.kind === "device") this.lastDeviceGame = wish;
    this.#change({ wish, notice: undefined, arriving: wasQueued });
    this.introduce();
    this.#ask();
  }

  /** Make sure that the server has the player's name. Without a profile, only Hello carries it. */
  introduce(): void {
    const isKnown = this.state.profile || this.#greetedAs === this.preferences.nickname;
    if (this.#greetedAs !== undefined && !isKnown && !isSeated(this.state)) this.#startAfresh();
  }

  /**
   * Give up the seat or the queue, and perhaps go on to `next`. A new connection does that for a
   * bot game or a dead socket too, and hears nothing that was still on its way from the old room.
   */
  leave(next?: Wish): void {
    const seat = mySeat(this.state);
    if (seat?.ready) this.send({ case: "setReady", value: { ready: false } });
    if (seat) this.send({ case: "leaveRoom", value: {} });
    if (this.state.wish?.kind === "match") this.send({ case: "cancelQuickMatch", value: {} });
    this.#change({
      ...unseated(this.state),
      wish: next,
      arriving: Boolean(next),
      notice: undefined,
    });
    this.#startAfresh();
  }

  /** Hand in a word, now or as soon as the connection is back. False if it is not ours to play. */
  submit(word: string): boolean {
    const game = runningGame(this.state);
    if (!game?.turn.mine) {
      this.#change({ notice: { key: "not_your_turn" } });
      return false;
    }
    if (game.sent !== undefined) return false;
    this.#change({ game: { ...game, sent: word, returned: undefined }, notice: undefined });
    this.#sendWord();
    return true;
  }

  /** The word box has changed. The others in a room learn only whether anything is in it. */
  noteTyping(typing: boolean): void {
    const isShown = this.state.room && runningGame(this.state)?.turn.mine;
    if (!isShown || performance.now() - this.#typedAtMs < TYPING_EVERY_MS) return;
    this.#typedAtMs = performance.now();
    this.send({ case: "setTyping", value: { typing } });
  }

  mute(playerId: string, name: string, mute: boolean): void {
    this.#change({ chat: withMuting(this.state.chat, playerId, name, mute) });
  }

  send(request: Request): boolean {
    return this.connection.send(request);
  }

  dismissNotice(): void {
    this.#change({ notice: undefined });
  }

  hello() {
    if (this.tickets.takenElsewhere()) return undefined;
    const { nickname } = this.preferences;
    this.#greetedAs = nickname;
    const behind = this.presence.requests();
    const code = isWatching(this.state) && this.state.room?.roomCode;
    if (code) behind.push(requestFor({ kind: "watch", code }));
    return { resumeToken: this.#token, nickname, behind };
  }

  greeted(messages: Heard[]): void {
    this.#token = messages.find((message) => message.case === "welcome")?.value.resumeToken ?? "";
    const expectedSeat = this.#reloadedInSeat || isSeated(this.state);
    this.#reloadedInSeat = false;
    for (const message of messages) this.presence.heard(message);
    this.#learn(greet(this.state, messages, expectedSeat));
    this.#ask();
    this.#sendWord(); // Its turn number keeps a word that did arrive from counting twice.
  }

  heard(message: Heard): void {
    const before = this.state;
    this.presence.heard(message);
    this.#learn(hear(before, message));
    if (this.state.wish !== before.wish) this.#ask(); // A refused seat has become a wish to watch.
    if (before.profile && !this.state.profile) {
      this.#greetedAs = ""; // The server has dropped the name along with the profile.
      this.introduce();
    }
    if (hasOpenedRoom(before, this.state)) {
      this.send({ case: "setRoomOptions", value: { wordVotes: true } });
    }
  }

  linkChanged(link: Link): void {
    if (link.status === "elsewhere" && !this.tickets.isHeld) this.#startAfresh();
    else this.#change({ link });
  }

  #ask(): void {
    const { wish } = this.state;
    if (!wish || !this.send(requestFor(wish))) return;
    if (wish.kind === "bot" && !runningGame(this.state)) this.prefer({ level: wish.level });
  }

  #sendWord(): void {
    const game = runningGame(this.state);
    if (game?.sent === undefined) return;
    this.send({ case: "submitWord", value: { word: game.sent, turnSeq: game.turn.seq } });
  }

  #startAfresh(): void {
    this.#token = "";
    this.#reloadedInSeat = false;
    this.tickets.forget();
    this.connection.open();
  }

  /** Take a state that the server has vouched for, keeping a ticket just while it has a seat. */
  #learn(state: State): void {
    if (isSeated(state)) this.tickets.keep(this.#token);
    else this.tickets.forget();
    this.#change(state);
  }

  #change(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    this.onChange();
  }
}
