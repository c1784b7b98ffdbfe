import { expect, test } from "vitest";
import { error, gameStarted, heard, played, room, type Said, watchedRoom } from "../testing/fakes";
import { InvitationState } from "../wire";
import { MAX_CHAT_LINES, shownLines, withMuting } from "./chat";
import { draftKey, type Game } from "./game";
import { greet, hear } from "./hearing";
import { INITIAL, isSeated, isWatching, type State } from "./state";

const after = (state: State, ...messages: Said[]) => messages.map(heard).reduce(hear, state);
const gameOver = (chainLength: number): Said => ({ case: "gameOver", value: { chainLength } });

const playing = after(INITIAL, room("ABC234"), gameStarted("p2"));
const sending = { ...playing, game: { ...(playing.game as Game), sent: "Sinh vien" } };

test.each<Said>([
  { case: "moveRejected", value: { word: "sinh vien" } },
  error("too_fast"),
  error("busy"),
])("$case hands the word back as it was typed", (answer) => {
  expect(after(sending, answer).game).toMatchObject({
    sent: undefined,
    returned: { typed: "Sinh vien" },
  });
});

test("a rejection that comes after the turn has passed hands nothing back", () => {
  const passed: Said = { case: "turnUpdate", value: { turnSeq: 2 } };
  expect(
    after(sending, passed, { case: "moveRejected", value: {} }).game?.returned,
  ).toBeUndefined();
});

test("someone leaving off turn disturbs no word in flight", () => {
  expect(after(sending, { case: "turnUpdate", value: { turnSeq: 1 } }).game?.sent).toBe(
    "Sinh vien",
  );
});

test("a draft's key outlasts others' turns, but not one's own", () => {
  const mine = after(playing, played("sinh viên", 2));
  const theirs = after(mine, played("viên chức", 3, false));
  const [first, second, third] = [playing, mine, theirs].map(({ game }) => draftKey(game as Game));
  expect(second).not.toBe(first);
  expect(third).toBe(second);
});

test("a replay replaces the chain, and doubles no word", () => {
  const replay = [gameStarted("p2", 2), played("sinh viên", 2), room("ABC234")].map(heard);
  const resumed = greet(after(playing, played("sinh viên", 2)), replay, true);
  expect(resumed.game?.chain.map(({ word }) => word)).toEqual(["học sinh", "sinh viên"]);
});

test("a finished game's chain survives a resume only if none of it was missed", () => {
  const resume = (length: number) =>
    greet(playing, [room("ABC234"), gameOver(length)].map(heard), true);
  expect(resume(1).game).toBe(playing.game);
  expect(resume(5).game).toBeUndefined();
});

test("a bot game's result stays up through a reconnection", () => {
  const ended = after(INITIAL, gameStarted(), gameOver(1));
  expect(greet(ended, [heard(error("game_already_over"))], false)).toEqual(ended);
});

test.each(["kicked", "room_idle_closed", "room_closed"])(
  "%s takes the seat away, and says so",
  (key) => {
    const state = after(INITIAL, room("ABC234"), error(key));
    expect([isSeated(state), state.notice]).toEqual([false, { key }]);
  },
);

test("word of a restart goes once the server is back", () => {
  expect(greet(after(INITIAL, error("server_restarting")), [], false).notice).toBeUndefined();
});

test("word of a restarted clock lasts for its turn", () => {
  const restarted: Said = { case: "gameStarted", value: { clockRestarted: true, turnSeq: 2 } };
  const resumed = greet(playing, [restarted, played("sinh viên", 2)].map(heard), true);
  expect(resumed.game?.clockRestarted).toBe(true);
  expect(after(resumed, played("viên chức", 3)).game?.clockRestarted).toBe(false);
});

test("a hint belongs to the turn that it was asked in", () => {
  const hint: Said = { case: "hint", value: { word: "sinh viên", turnSeq: 1 } };
  expect(after(playing, hint).game?.hint).toBe("sinh viên");
  expect(after(playing, hint, played("sinh sôi", 2)).game?.hint).toBeUndefined();
  expect(after(playing, played("sinh sôi", 2), hint).game?.hint).toBeUndefined();
});

test("chat keeps its newest lines", () => {
  const lines = Array.from(
    { length: MAX_CHAT_LINES + 1 },
    (_, index): Said => ({ case: "chatMessage", value: { text: `${index}` } }),
  );
  const chat = after(INITIAL, ...lines).chat.lines;
  expect([chat.length, chat[0]?.text]).toEqual([MAX_CHAT_LINES, "1"]);
});

test("a muted seat's lines stay hidden after it is vacated, but not its next holder's", () => {
  const rude = { playerId: "p2", text: "rude", sentUnixMs: 1n };
  const seated = after(INITIAL, room("ABC234", "Bình"), { case: "chatMessage", value: rude });
  const muted = { ...seated, chat: withMuting(seated.chat, "p2", "Bình", true) };
  expect(shownLines(muted.chat)).toEqual([]);

  const { chat } = after(
    muted,
    { case: "chatHistory", value: { messages: [{ ...rude, playerId: "" }] } },
    room("ABC234"),
    room("ABC234", "Bình"),
    { case: "chatMessage", value: { playerId: "p2", text: "hello", sentUnixMs: 2n } },
  );
  expect(shownLines(chat).map(({ text }) => text)).toEqual(["hello"]);
});

test("a mute outlasts a change of name", () => {
  const seated = after(INITIAL, room("ABC234", "Bình"));
  const muted = { ...seated, chat: withMuting(seated.chat, "p2", "Bình", true) };
  expect(after(muted, room("ABC234", "Chi")).chat.muted).toEqual([{ playerId: "p2", name: "Chi" }]);
});

test("a vote that the page had forgotten is not offered a third time", () => {
  const refused = after(sending, { case: "moveRejected", value: {} }, error("already_proposed"));
  expect(refused.game?.votedDown).toBe(true);
});

test("a mute outlasts a reconnection", () => {
  const seated = after(INITIAL, room("ABC234", "Bình"));
  const muted = { ...seated, chat: withMuting(seated.chat, "p2", "Bình", true) };
  expect(greet(muted, [heard(room("ABC234", "Bình"))], true).chat.muted).toHaveLength(1);
});

test("a bot game's result does not follow its player into a room", () => {
  const state = after(INITIAL, gameStarted(), gameOver(1), room("ABC234"));
  expect([state.game, state.result]).toEqual([undefined, undefined]);
});

test("a page gives way to a new room, but not to a resumed one", () => {
  const reading = { ...INITIAL, page: "/hall" };
  expect(after(reading, room("ABC234")).page).toBeUndefined();
  expect(greet(reading, [heard(room("ABC234"))], true).page).toBe("/hall");
});

test("a watcher whose room has gone meanwhile is told so", () => {
  const watching = after(INITIAL, watchedRoom("ABC234"), gameStarted("p2"));
  const state = greet(
    watching,
    [error("game_already_over"), error("room_not_found")].map(heard),
    false,
  );
  expect([isWatching(state), state.game, state.notice?.key]).toEqual([
    false,
    undefined,
    "room_not_found",
  ]);
});

test("only its sender is told that an invitation lapsed", () => {
  const ending = (fromMe: boolean) =>
    after(
      INITIAL,
      ...[InvitationState.PENDING, InvitationState.LAPSED].map(
        (state): Said => ({ case: "invitation", value: { other: { id: "x" }, fromMe, state } }),
      ),
    );
  expect(ending(true)).toMatchObject({ invitations: [], notice: { key: "invitation_lapsed" } });
  expect(ending(false)).toMatchObject({ invitations: [], notice: undefined });
});
