/** Stand-ins for the browser and the server, for unit tests. */
import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import type { Slot } from "../device/storage";
import type { Network } from "../net/connection";
import { type ClientMessage, ClientMessageSchema, ServerMessageSchema } from "../wire";

export type Said = NonNullable<MessageInitShape<typeof ServerMessageSchema>["payload"]>;

export const heard = (payload: Said) => create(ServerMessageSchema, { payload }).payload;
export const error = (code: string): Said => ({ case: "error", value: { code } });

/** A room in which this player has the first seat, and others have those named. */
export function room(roomCode: string, ...others: string[]): Said {
  const guests = others.map((name, place) => ({ playerId: `p${place + 2}`, name }));
  const players = [{ playerId: "p1", isMe: true, isOwner: true }, ...guests];
  return { case: "roomState", value: { roomCode, players } };
}

export const watchedRoom = (roomCode: string): Said => ({ case: "roomState", value: { roomCode } });

export function gameStarted(opponent = "bot", turnSeq = 1): Said {
  const players = [{ playerId: "p1", isMe: true }, { playerId: opponent }];
  return {
    case: "gameStarted",
    value: { openingWord: "học sinh", myTurn: true, turnSeq, players },
  };
}

export function played(word: string, turnSeq: number, byMe = true): Said {
  return { case: "turnUpdate", value: { played: { word, byMe }, turnSeq, myTurn: !byMe } };
}

export function memorySlot<T>(): Slot<T> {
  let kept: T | undefined;
  return {
    read: () => kept,
    write(value) {
      kept = value;
    },
  };
}

/** A socket, as the page and as the server see it. */
export class FakeSocket {
  onopen?: () => void;
  onmessage?: (event: { data: ArrayBuffer }) => void;
  onclose?: (event: { code: number }) => void;
  sent: ClientMessage["payload"][] = [];
  closed = false;

  send(frame: Uint8Array): void {
    this.sent.push(fromBinary(ClientMessageSchema, frame).payload);
  }

  close(): void {
    this.closed = true;
  }

  say(payload: Said): void {
    const frame = toBinary(ServerMessageSchema, create(ServerMessageSchema, { payload }));
    this.onmessage?.({ data: frame.buffer });
  }

  pong(): void {
    this.say({ case: "pong", value: { clientTimeMs: BigInt(Math.floor(performance.now())) } });
  }

  /** Open, and answer the Hello with `resumeToken` and a replay. */
  welcome(resumeToken: string, ...replay: Said[]): void {
    this.onopen?.();
    this.say({ case: "welcome", value: { resumeToken } });
    for (const message of replay) this.say(message);
    this.pong();
  }

  get requests() {
    return this.sent.filter((request) => request.case !== "hello" && request.case !== "ping");
  }
}

export class FakeNetwork implements Network {
  sockets: FakeSocket[] = [];
  isUp = true;

  get socket(): FakeSocket {
    return this.sockets.at(-1) as FakeSocket;
  }

  openSocket(): WebSocket {
    this.sockets.push(new FakeSocket());
    return this.socket as unknown as WebSocket;
  }

  async serverIsUp(): Promise<boolean> {
    return this.isUp;
  }
}
