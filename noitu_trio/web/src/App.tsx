import { useLayoutEffect, useState } from "preact/hooks";
import { COPY } from "./copy";
import { chime } from "./device/chime";
import { Finished } from "./screens/Finished";
import { Home } from "./screens/Home";
import { Lobby } from "./screens/Lobby";
import { onDemand } from "./screens/onDemand";
import { Play } from "./screens/Play";
import { Rules } from "./screens/Rules";
import { Arriving, Elsewhere, Matching, Refused } from "./screens/Waits";
import { isAlive } from "./state/game";
import { DEVICE_PAGE, HALL_PAGE, PROFILE_PAGE, RULES_PAGE, replayIdOf } from "./state/pages";
import type { Session } from "./state/session";
import { isOnline, runningGame } from "./state/state";
import { draft } from "./typing/draft";
import { useAddress } from "./ui/address";
import { AppContext, useApp } from "./ui/context";
import { Header } from "./ui/Header";
import { Notices } from "./ui/Notices";

const Replay = onDemand(async () => (await import("./screens/Replay")).Replay);
const Hall = onDemand(async () => (await import("./screens/Hall")).Hall);
const Profile = onDemand(async () => (await import("./screens/Profile")).Profile);
const OneDevice = onDemand(async () => (await import("./screens/OneDevice")).OneDevice);

function Screen() {
  const { state } = useApp();
  const game = runningGame(state);
  const replayId = replayIdOf(state.page);
  if (state.page === RULES_PAGE) return <Rules />;
  if (replayId) return <Replay key={replayId} id={replayId} />;
  if (state.link.status === "elsewhere") return <Elsewhere />;
  if (state.link.status === "refused") return <Refused reason={state.link.reason} />;
  if (state.page === HALL_PAGE) return <Hall />;
  if (state.page === PROFILE_PAGE) return <Profile />;
  if (state.page === DEVICE_PAGE) return <OneDevice />;
  if (game) return <Play game={game} />;
  if (state.room) return <Lobby room={state.room} />;
  if (state.result) return <Finished result={state.result} />;
  if (state.wish?.kind === "match") return <Matching />;
  return state.arriving ? <Arriving /> : <Home />;
}

export function App({ session }: { session: Session }) {
  const [, setRenders] = useState(0);
  session.onChange = () => setRenders((count) => count + 1);

  const { state, preferences } = session;
  const copy = COPY[preferences.language];
  const game = runningGame(state);
  useAddress(session);
  const stopped = state.link.status === "elsewhere" || state.link.status === "refused";
  const myTurn = game?.turn.mine && !stopped ? game.turn.seq : undefined;
  const invited = state.invitations.some(({ fromMe }) => !fromMe);
  const call = myTurn ? copy.game.yourTurn : invited && copy.invitation.title;
  const hasNoTurnToCome = isOnline(state) && !(game && isAlive(game));

  // Layout effects, since plain ones wait for a paint, and a hidden tab makes none.
  useLayoutEffect(() => {
    document.documentElement.lang = preferences.language;
    document.title = call ? `● ${call} · ${copy.title}` : copy.title;
  }, [call, copy, preferences.language]);

  useLayoutEffect(() => {
    if ((myTurn || invited) && session.preferences.sound) chime();
  }, [myTurn, invited, session]);

  useLayoutEffect(() => {
    if (hasNoTurnToCome) draft.clear();
  }, [hasNoTurnToCome]);

  return (
    <AppContext.Provider value={{ session, state, copy }}>
      <div class={`app ${game ? "playing" : ""}`}>
        <Header />
        <Notices />
        <Screen />
      </div>
    </AppContext.Provider>
  );
}
