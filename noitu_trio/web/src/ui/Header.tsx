import logo from "../icon.svg";
import { RULES_PAGE } from "../state/pages";
import { runningGame } from "../state/state";
import { PageLink } from "./address";
import { useApp } from "./context";
import { Icon } from "./Icon";

const SLOW_ROUND_TRIP_MS = 400;

export function RoundTrip() {
  const { state, copy } = useApp();
  const ms = state.link.status === "online" ? Math.round(state.link.roundTripMs) : undefined;
  const quality = ms === undefined ? "lost" : ms > SLOW_ROUND_TRIP_MS ? "slow" : "good";
  return (
    <p class={`round-trip ${quality}`} title={copy.header.roundTrip}>
      <span class="spoken">{copy.header.roundTrip} </span>
      {ms ?? "–"} ms
    </p>
  );
}

export function Header() {
  const { session, state, copy } = useApp();
  const { sound, language } = session.preferences;
  const other = language === "vi" ? "en" : "vi";
  return (
    <header class="header">
      <img src={logo} alt="" width="28" height="28" />
      <p class="brand" lang="vi">
        {copy.title}
      </p>
      <RoundTrip />
      {!runningGame(state) && (
        <PageLink page={RULES_PAGE} class="tool" title={copy.header.rules}>
          <Icon name="help" />
          <span class="spoken">{copy.header.rules}</span>
        </PageLink>
      )}
      <button
        type="button"
        class="tool"
        title={copy.header.sound}
        aria-pressed={sound}
        onClick={() => session.prefer({ sound: !sound })}
      >
        <Icon name={sound ? "sound" : "muted"} />
        <span class="spoken">{copy.header.sound}</span>
      </button>
      <button
        type="button"
        class="tool"
        lang={other}
        title={copy.header.otherLanguage}
        onClick={() => session.prefer({ language: other })}
      >
        {other.toUpperCase()}
        <span class="spoken"> {copy.header.otherLanguage}</span>
      </button>
    </header>
  );
}
