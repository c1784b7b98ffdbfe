import { useLayoutEffect, useState } from "preact/hooks";
import { replayPage } from "../state/pages";
import { isOnline } from "../state/state";
import { LEVELS } from "../state/wish";
import { PageLink } from "../ui/address";
import { Icon } from "../ui/Icon";
import { Moment } from "../ui/Moment";
import { Pager } from "../ui/Pager";
import { usePage } from "../ui/pageContext";
import type { BotRecord, PastGame } from "../wire";

function Records({ records }: { records: BotRecord[] }) {
  const { copy } = usePage();
  return (
    <ul class="levels records" aria-label={copy.profile.record}>
      {LEVELS.map((level) => {
        const { wins = 0, losses = 0 } = records.find((each) => each.difficulty === level) ?? {};
        return (
          <li key={level} data-level={level}>
            <b>{copy.levels[level]}</b> <span>{copy.profile.wins(wins)}</span>{" "}
            <span>{copy.profile.losses(losses)}</span>
          </li>
        );
      })}
    </ul>
  );
}

function Past({ game }: { game: PastGame }) {
  const { copy } = usePage();
  const level = LEVELS.find((known) => known === game.difficulty);
  const others = game.others.map((name) => name || copy.replay.deleted).join(", ");
  const outcome = (["drawn", "won"] as const)[game.rank] ?? "lost";
  return (
    <li>
      <PageLink page={replayPage(game.replayId)} class="past">
        <b class={`outcome ${outcome}`}>{copy.profile[outcome]}</b>
        <span class="who">
          <span class="name">
            <bdi>{level ? copy.profile.bot(copy.levels[level]) : others}</bdi>
          </span>
          <small>
            {copy.profile.words(game.chainLength)} · <Moment unixMs={game.endedUnixMs} dated />
          </small>
        </span>
        <Icon name="next" />
      </PageLink>
    </li>
  );
}

export function Results() {
  const { session, state, copy } = usePage();
  const { history } = state;
  const online = isOnline(state);
  const [page, setPage] = useState(0);
  useLayoutEffect(() => {
    if (online) session.send({ case: "getHistory", value: { page } });
  }, [online, page, session]);

  return (
    <section class="card">
      <h2>{copy.profile.record}</h2>
      <Records records={history?.records ?? []} />
      <h2>{copy.profile.games}</h2>
      {history?.games.length ? (
        <ol class="people" aria-label={copy.profile.games}>
          {history.games.map((game) => (
            <Past key={game.replayId} game={game} />
          ))}
        </ol>
      ) : (
        <p class="nothing">{history ? copy.profile.noGames : copy.link.loading}</p>
      )}
      {history && <Pager page={history.page} more={history.more} onTurn={setPage} />}
    </section>
  );
}
