import { type Game, speaksFor } from "../state/game";
import { nameOf } from "../state/story";
import type { Vote } from "../wire";
import { useApp } from "./context";
import { keepsFocus, useTimeLeft } from "./hooks";

interface Props {
  game: Game;
  vote: Vote;
}

function Answers({ game, vote, playerId }: Props & { playerId: string }) {
  const { session, copy } = useApp();
  const name = game.oneDevice ? nameOf(game, playerId) : "";
  const hasAgreed = vote.accepted.includes(playerId);
  return (
    <div class="answers">
      {name && (
        <span class="name">
          <bdi>{name}</bdi>
        </span>
      )}
      {hasAgreed && <b class="agreed">{copy.vote.agreed}</b>}
      {(hasAgreed ? [] : [true, false]).map((accept) => (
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
export function Ballot({ game, vote }: Props) {
  const { copy } = useApp();
  const seconds = Math.round(useTimeLeft(Number(vote.deadlineUnixMs)) / 1000);
  const proposer = nameOf(game, vote.proposerId);
  // On one device a row stays once answered, or the next voter's would slide under the finger.
  const voters = game.oneDevice ? [...vote.accepted, ...vote.waiting].sort() : vote.waiting;
  const here = voters.filter((playerId) => speaksFor(game, playerId));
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
        <Answers key={playerId} game={game} vote={vote} playerId={playerId} />
      ))}
      {here.length === 0 && <small>{copy.vote.awaited(awaited)}</small>}
    </div>
  );
}
