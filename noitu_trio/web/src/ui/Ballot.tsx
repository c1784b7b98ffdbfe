import { type Game, speaksFor } from "../state/game";
import { nameOf } from "../state/story";
import type { Vote } from "../wire";
import { useApp } from "./context";
import { keepsFocus, useTimeLeft } from "./hooks";

function Answers({ game, playerId }: { game: Game; playerId: string }) {
  const { session, copy } = useApp();
  const name = game.oneDevice ? nameOf(game, playerId) : "";
  return (
    <div class="answers">
      {name && (
        <span class="name">
          <bdi>{name}</bdi>
        </span>
      )}
      {[true, false].map((accept) => (
        <button
          key={accept}
          type="button"
          class={`button ${accept ? "yes" : ""}`}
          onClick={() => session.send({ case: "castVote", value: { accept, playerId } })}
          {...keepsFocus}
        >
          {accept ? copy.vote.yes : copy.vote.no}
          {name && <span class="spoken">: {name}</span>}
        </button>
      ))}
    </div>
  );
}

/** The open vote: what is asked, and a pair of buttons for each voter at this screen. */
export function Ballot({ game, vote }: { game: Game; vote: Vote }) {
  const { copy } = useApp();
  const seconds = Math.ceil(useTimeLeft(Number(vote.deadlineUnixMs)) / 1000);
  const proposer = nameOf(game, vote.proposerId);
  const here = vote.waiting.filter((playerId) => speaksFor(game, playerId));
  const awaited = vote.waiting.map((playerId) => nameOf(game, playerId)).join(", ");
  return (
    <div class="ballot">
      <p class="question">
        <span>
          {copy.vote[vote.word ? "word" : "end"](proposer)} <b lang="vi">{vote.word}</b>
        </span>
        <small aria-hidden="true">{copy.seconds(seconds)}</small>
      </p>
      {here.map((playerId) => (
        <Answers key={playerId} game={game} playerId={playerId} />
      ))}
      {here.length === 0 && <small>{copy.vote.awaited(awaited)}</small>}
    </div>
  );
}
