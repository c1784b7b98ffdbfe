import type { ComponentChildren } from "preact";
import { explainEnd } from "../copy";
import { type Game, speaksFor } from "../state/game";
import { replayPage } from "../state/pages";
import { GameEndReason, type GameOver, type PlayerScore } from "../wire";
import { Avatar } from "./Avatar";
import { PageLink } from "./address";
import { Chain } from "./Chain";
import { useApp } from "./context";
import { Icon } from "./Icon";
import { Name } from "./Name";
import { Words } from "./Word";

const SENT_AWAY = [GameEndReason.OPPONENT_LEFT, GameEndReason.REMOVED];

/** What the player could have answered when they went out, if they did. */
export function MissedWords({ game }: { game: Game }) {
  const { copy } = useApp();
  const exit = game.setbacks
    .filter(({ kind, playerId }) => kind === "out" && speaksFor(game, playerId))
    .pop();
  if (!exit?.suggestions || SENT_AWAY.includes(exit.reason)) return null;
  if (exit.suggestions.length === 0) {
    // On one device the server also withholds them while the next player could read them.
    return game.oneDevice ? null : <p class="missed">{copy.result.deadEnd}</p>;
  }
  return (
    <p class="missed">
      {copy.result.couldHave} <Words words={exit.suggestions} />
    </p>
  );
}

export function Standings({ players }: { players: PlayerScore[] }) {
  const { copy } = useApp();
  return (
    <ol class="people" aria-label={copy.result.standings}>
      {players.map((player) => (
        <li key={player.playerId}>
          <b class="rank">{player.rank}</b>
          <Avatar player={player} />
          <Name player={player} />
          <span class="points">{copy.result.points(player.score)}</span>
        </li>
      ))}
    </ol>
  );
}

export function Result({ result, children }: { result: GameOver; children: ComponentChildren }) {
  const { state, copy } = useApp();
  const [winner, lastOut] = result.standings;
  const decided = result.reason !== GameEndReason.AGREED && result.reason !== GameEndReason.STOPPED;
  const verdict = decided ? copy.result.wonBy(winner?.name ?? "") : copy.result.nobody;
  return (
    <section
      class={`result card ${result.iWon || (decided && state.game?.oneDevice) ? "won" : ""}`}
    >
      <span class="medal">
        <Icon name={decided ? "cup" : "flag"} />
      </span>
      <h1>{result.iWon && winner?.isMe ? copy.result.won : verdict}</h1>
      <p class="muted">
        {explainEnd(copy, result.reason, lastOut?.name ?? "")}{" "}
        {copy.result.length(result.chainLength)}
      </p>
      {state.game && <MissedWords game={state.game} />}
      <Standings players={result.standings} />
      {result.replayId && (
        <PageLink page={replayPage(result.replayId)} class="button outlined">
          <Icon name="replay" />
          {copy.result.replay}
        </PageLink>
      )}
      {children}
    </section>
  );
}

/** The chain of the game that has just ended, if this page heard it. */
export function LastChain() {
  const { state, copy } = useApp();
  if (!state.game) return null;
  return (
    <section class="card">
      <h2>{copy.chain.title}</h2>
      <Chain story={state.game} />
    </section>
  );
}
