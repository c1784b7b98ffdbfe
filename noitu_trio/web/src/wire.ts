/** The generated messages, and the two conversions between them and socket frames. */
import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import {
  ClientMessageSchema,
  type ServerMessage,
  ServerMessageSchema,
} from "./gen/noitu/v1/game_pb";

export * from "./gen/noitu/v1/game_pb";

export const PROTOCOL_VERSION = 2;

export type Request = NonNullable<MessageInitShape<typeof ClientMessageSchema>["payload"]>;
export type Heard = ServerMessage["payload"];

export function encode(payload: Request): Uint8Array<ArrayBuffer> {
  return toBinary(ClientMessageSchema, create(ClientMessageSchema, { payload }));
}

export function decode(frame: ArrayBuffer): Heard {
  return fromBinary(ServerMessageSchema, new Uint8Array(frame)).payload;
}
