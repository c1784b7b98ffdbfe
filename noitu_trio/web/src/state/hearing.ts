/** How each message from the server changes the state. */
import {
  type GameStarted,
  type Heard,
  type Invitation,
  InvitationState,
  type ProfileState,
  type RoomState,
  type Vote,
  VoteState,
} from "../wire";
import { NO_CHAT, withHistory, withLine, withSeats } from "./chat";
import {
  eliminated,
  type Game,
  hinted,
  isAgainstBot,
  resumed,
  returned,
  started,
  updated,
  voted,
} from "./game";
import { isSeated, isWatching, runningGame, type State, unseated } from "./state";
import { chainLength } from "./story";

const RESUME_REFUSALS = ["game_already_over", "session_not_resumable"];
const ROOM_ENDINGS = ["kicked", "room_idle_closed", "room_closed"];
/** The server did not look at the word in flight, if there is one. */
const WORD_UNSEEN = ["too_fast", "busy", "vote_in_progress"];
const INVITATION_ENDINGS = new Map([
  [InvitationState.DECLINED, "invitation_declined"],
  [InvitationState.LAPSED, "invitation_lapsed"],
  [InvitationState.WITHDRAWN, "player_unavailable"],
]);

function settled(state: State): State {
  return { ...state, wish: undefined, arriving: false };
}

function inGame(state: State, change: (game: Game) => Game): State {
  return state.game ? { ...state, game: change(state.game) } : state;
}

function isGranted({ wish, room }: State, seated: boolean): boolean {
  switch (wish?.kind) {
    case "join":
      return seated && wish.code === room?.roomCode;
    case "watch":
      return wish.code === room?.roomCode;
    case "bot":
    case "device":
      return false;
    default:
      return seated;
  }
}

function inRoom(state: State, room: RoomState): State {
  const next = { ...state, room, chat: withSeats(state.chat, room.players) };
  if (state.room?.roomCode !== room.roomCode) {
    next.page = undefined;
    // A resume replays its game ahead of its room. Any other game was played elsewhere.
    if (state.room || state.result) next.game = next.result = undefined;
    if (state.room) next.chat = { ...NO_CHAT, lines: state.chat.lines };
  }
  return isGranted(next, isSeated(next)) ? settled(next) : next;
}

function gameStarted(state: State, message: GameStarted): State {
  const game = started(message);
  const next = { ...state, game, result: undefined, page: undefined };
  if (!isAgainstBot(game) && !game.oneDevice) return next;
  const isWished = state.wish?.kind === (game.oneDevice ? "device" : "bot");
  return { ...(isWished ? settled(next) : next), room: undefined, chat: NO_CHAT };
}

function invited(state: State, invitation: Invitation): State {
  const { fromMe, other } = invitation;
  const rest = state.invitations.filter(
    (each) => each.fromMe !== fromMe || each.other?.id !== other?.id,
  );
  if (invitation.state === InvitationState.PENDING) {
    return { ...state, invitations: [...rest, invitation] };
  }
  const key = fromMe && INVITATION_ENDINGS.get(invitation.state);
  const next = { ...state, invitations: rest, notice: key ? { key } : state.notice };
  return invitation.state === InvitationState.ACCEPTED ? { ...next, page: undefined } : next;
}

function inVote(state: State, vote: Vote): State {
  const next = inGame(state, (game) => voted(game, vote));
  if (vote.state === VoteState.VOID) return { ...next, notice: { key: "vote_void" } };
  if (vote.state !== VoteState.FAILED) return next;
  return { ...next, notice: { key: vote.word ? "word_voted_down" : "end_voted_down" } };
}

function withProfile(state: State, profile: ProfileState): State {
  const isSame = profile.look?.profileId === state.profile?.look?.profileId;
  return {
    ...state,
    profile: profile.look && profile,
    history: isSame ? state.history : undefined,
  };
}

function failed(state: State, key: string): State {
  const { wish } = state;
  const told = { ...state, notice: { key } };
  if (wish?.kind === "join" && !state.room) {
    const watch = { kind: "watch", code: wish.code } as const;
    if (key === "game_in_progress") return { ...state, wish: watch };
    if (key === "room_full") return { ...told, wish: watch };
  }
  if (key === "already_in_a_game" && wish?.kind === "join" && !state.game?.oneDevice) {
    return settled({ ...state, notice: { key, held: wish } });
  }
  if (key === "already_proposed" && state.game?.returned) {
    return settled(inGame(told, (game) => ({ ...game, votedDown: true })));
  }
  if (ROOM_ENDINGS.includes(key) || (key === "watching_off" && isWatching(state))) {
    return unseated(settled(told));
  }
  return settled(WORD_UNSEEN.includes(key) ? inGame(told, returned) : told);
}

export function hear(state: State, message: Heard): State {
  switch (message.case) {
    case "roomState":
      return inRoom(state, message.value);
    case "watchers":
      return { ...state, room: state.room && { ...state.room, watchers: message.value.count } };
    case "chatHistory":
      return { ...state, chat: withHistory(state.chat, message.value.messages) };
    case "chatMessage":
      return { ...state, chat: withLine(state.chat, message.value) };
    case "gameStarted":
      return gameStarted(state, message.value);
    case "turnUpdate":
      return inGame(state, (game) => updated(game, message.value));
    case "moveRejected":
      return inGame(state, (game) => returned(game, message.value));
    case "playerEliminated":
      return inGame(state, (game) => eliminated(game, message.value));
    case "hint":
      return inGame(state, (game) => hinted(game, message.value));
    case "vote":
      return inVote(state, message.value);
    case "typing":
      return inGame(state, (game) => ({ ...game, typing: message.value }));
    case "gameOver":
      return { ...state, result: message.value };
    case "wordReported":
      return { ...state, reported: message.value.word };
    case "profileState":
      return withProfile(state, message.value);
    case "history":
      return { ...state, history: message.value };
    case "hall":
      return { ...state, hall: message.value };
    case "listing":
      return { ...state, hallId: message.value.id };
    case "invitation":
      return invited(state, message.value);
    case "error":
      return failed(state, message.value.code);
    default:
      return state;
  }
}

/** What went wrong in a greeting. A refused resume matters only to one who `expectedSeat`. */
function noticeAfter(before: State, messages: Heard[], expectedSeat: boolean): State["notice"] {
  const key = messages
    .flatMap((message) => (message.case === "error" ? [message.value.code] : []))
    .find((code) => expectedSeat || !RESUME_REFUSALS.includes(code));
  if (key) return { key };
  return before.notice?.key === "server_restarting" ? undefined : before.notice;
}

/** The state after a new socket's greeting, which replaces all that we knew of the connection. */
export function greet(before: State, messages: Heard[], expectedSeat: boolean): State {
  const blank = { ...unseated(before), chat: before.chat, profile: undefined, invitations: [] };
  const heard = messages.filter((message) => message.case !== "error").reduce(hear, blank);
  const after = {
    ...heard,
    page: runningGame(heard) ? undefined : before.page,
    arriving: heard.arriving && heard.wish !== undefined,
    notice: noticeAfter(before, messages, expectedSeat),
  };
  const { game, result } = before;
  if (after.game) return { ...after, game: resumed(after.game, game) };
  // A watcher is not told again how the last game ended.
  if (isWatching(after)) return result ? { ...after, game, result } : after;
  if (after.room) {
    return {
      ...after,
      game: game && after.result?.chainLength === chainLength(game) ? game : undefined,
    };
  }
  return result && !before.room ? { ...after, game, result } : unseated(after);
}
