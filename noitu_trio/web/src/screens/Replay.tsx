import { useMemo, useRef, useState } from "preact/hooks";
import { explainEnd } from "../copy";
import { type StoredGame, useAnswer } from "../replay/api";
import { Review } from "../replay/Review";
import { levelOf, reasonOf, rulesOf, standingsOf, storyAt } from "../replay/retell";
import { Stepper } from "../replay/Stepper";
import { replayPage } from "../state/pages";
import { PageTitle, useBack } from "../ui/address";
import { Board, tellNews } from "../ui/Chain";
import { RuleTags } from "../ui/HouseRules";
import { Moment } from "../ui/Moment";
import { Page } from "../ui/Page";
import { usePage } from "../ui/pageContext";
import { Standings } from "../ui/Result";
import { Scoreboard } from "../ui/Scoreboard";
import { CopyLink } from "../ui/Share";
import type { PlayerScore } from "../wire";
import { Loading, NotLoaded, Wait } from "./Waits";
import "../styles/replay.css";

interface Props {
  id: string;
  game: StoredGame;
}

function Outcome({ id, game, standings }: Props & { standings: PlayerScore[] }) {
  const { copy } = usePage();
  const [first, second] = standings;
  return (
    <section class="card">
      <div>
        <h2>{game.winner ? copy.result.wonBy(first?.name ?? "") : copy.result.nobody}</h2>
        <p class="muted">
          {game.reason === "abandoned"
            ? copy.replay.abandoned
            : explainEnd(copy, reasonOf(game.reason), second?.name ?? "")}
        </p>
        <small>
          <Moment unixMs={game.began_at} dated />
        </small>
      </div>
      <RuleTags rules={rulesOf(game)} />
      <Standings players={standings} />
      <CopyLink link={location.origin + replayPage(id)} label={copy.replay.link} />
    </section>
  );
}

function Found({ id, game }: Props) {
  const { copy } = usePage();
  const [place, setPlace] = useState(0);
  const standings = useMemo(() => standingsOf(game, copy.replay.deleted), [game, copy.replay]);
  const story = useMemo(() => storyAt(game, standings, place), [game, standings, place]);
  const stage = useRef<HTMLDivElement>(null);
  const show = (shown: number) => {
    setPlace(shown);
    stage.current?.scrollIntoView({ block: "nearest" });
  };
  return (
    <Page name="columns replay">
      <PageTitle>{copy.replay.title}</PageTitle>
      <div ref={stage} class="stage card">
        <Scoreboard story={story} current={game.steps[place]?.seat ?? ""} level={levelOf(game)} />
        <Board story={story} />
        <p class="spoken" role="status">
          {tellNews(copy, story)}
        </p>
        <Stepper game={game} place={place} onMove={setPlace} />
      </div>
      <div class="column">
        <Review id={id} game={game} standings={standings} onShow={show} />
        <Outcome id={id} game={game} standings={standings} />
      </div>
    </Page>
  );
}

export function Replay({ id }: { id: string }) {
  const { copy } = usePage();
  const back = useBack();
  const [answer, askAgain] = useAnswer<StoredGame>(id);
  if (answer.status === "ready") return <Found id={id} game={answer.body} />;
  if (answer.status === "loading") return <Loading />;
  if (answer.status !== "missing") return <NotLoaded onRetry={askAgain} />;
  return (
    <Wait title={copy.replay.missing} broken>
      <p class="muted">{copy.replay.missingWhy}</p>
      <button type="button" class="button primary" onClick={back}>
        {copy.back}
      </button>
    </Wait>
  );
}
