import type { ComponentChildren } from "preact";
import type { Game } from "../state/game";
import { GameEndReason, type GameOver } from "../wire";
import { Avatar } from "./Avatar";
import { Chain } from "./Chain";
import { useApp } from "./context";
import { Icon } from "./Icon";
import { Name } from "./Name";

/** What the player could have answered when they went out, if they did. */
export function MissedWords({ game }: { game: Game }) {
  const { copy } = useApp();
  const exit = game.exits.find(({ player }) => player.isMe)?.player;
  if (!exit || exit.reason === GameEndReason.OPPONENT_LEFT) return null;
  if (exit.suggestions.length === 0) return <p class="missed">{copy.result.deadEnd}</p>;
  return (
    <p class="missed">
      {copy.result.couldHave}{" "}
      {exit.suggestions.map((word, place) => (
        <>
          {place > 0 && ", "}
          <b lang="vi">{word}</b>
        </>
      ))}
    </p>
  );
}

export function Result({ result, children }: { result: GameOver; children: ComponentChildren }) {
  const { state, copy } = useApp();
  const [winner, lastOut] = result.standings;
  const why = copy.exits[result.reason] ?? copy.exits[GameEndReason.UNSPECIFIED];
  return (
    <section class={`result card ${result.iWon ? "won" : ""}`}>
      <span class="medal">
        <Icon name="cup" />
      </span>
      <h1>{result.iWon ? copy.result.won : copy.result.wonBy(winner?.name ?? "")}</h1>
      <p class="muted">
        {lastOut && why(lastOut.name)} {copy.result.length(result.chainLength)}
      </p>
      {state.game && <MissedWords game={state.game} />}
      <ol class="people" aria-label={copy.result.standings}>
        {result.standings.map((player) => (
          <li key={player.playerId}>
            <b class="rank">{player.rank}</b>
            <Avatar player={player} />
            <Name player={player} />
            <span class="points">{copy.result.points(player.score)}</span>
          </li>
        ))}
      </ol>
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
      <Chain game={state.game} />
    </section>
  );
}
