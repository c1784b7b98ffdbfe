import { useRef } from "preact/hooks";
import { DEVICE_PAGE, HALL_PAGE, PROFILE_PAGE } from "../state/pages";
import { roomWish } from "../state/wish";
import { Avatar } from "../ui/Avatar";
import { PageLink } from "../ui/address";
import { useApp } from "../ui/context";
import { Icon } from "../ui/Icon";
import { Levels } from "../ui/Levels";
import { Name } from "../ui/Name";
import { NameField } from "../ui/NameField";
import { Page } from "../ui/Page";
import { Example } from "../ui/Word";

function JoinForm() {
  const { session, copy } = useApp();
  const field = useRef<HTMLInputElement>(null);
  const join = (event: Event) => {
    event.preventDefault();
    session.enter(roomWish(field.current?.value ?? ""));
  };
  return (
    <form class="field-row" onSubmit={join}>
      <input
        ref={field}
        name="code"
        required
        aria-label={copy.home.code}
        placeholder={copy.home.code}
        autocomplete="off"
        autocapitalize="characters"
        spellcheck={false}
      />
      <button type="submit" class="button">
        {copy.home.join}
      </button>
    </form>
  );
}

function Me() {
  const { state, copy } = useApp();
  if (state.profile) {
    return (
      <PageLink page={PROFILE_PAGE} class="me">
        <Avatar player={state.profile} />
        <span class="who">
          <Name player={state.profile} /> <small>{copy.home.myProfile}</small>
        </span>
        <Icon name="next" />
      </PageLink>
    );
  }
  return (
    <div class="field-row">
      <NameField />
      <PageLink page={PROFILE_PAGE} class="button">
        <Icon name="person" />
        {copy.home.profile}
      </PageLink>
    </div>
  );
}

export function Home() {
  const { session, copy } = useApp();
  return (
    <Page name="home">
      <div class="hero">
        <Example />
        <h1>{copy.home.headline}</h1>
        <p class="muted">{copy.home.tagline}</p>
      </div>
      <div class="card">
        <h2>{copy.home.bot}</h2>
        <Levels />
        <h2>{copy.home.people}</h2>
        <Me />
        <div class="ways">
          {(["match", "create"] as const).map((kind) => (
            <button
              key={kind}
              type="button"
              class="button way"
              onClick={() => session.enter({ kind })}
            >
              <Icon name={kind === "match" ? "bolt" : "plus"} />
              {copy.home[kind]} <small>{copy.home[`${kind}Hint`]}</small>
            </button>
          ))}
          <PageLink page={HALL_PAGE} class="button way">
            <Icon name="hall" />
            {copy.home.hall} <small>{copy.home.hallHint}</small>
          </PageLink>
          <PageLink page={DEVICE_PAGE} class="button way">
            <Icon name="phone" />
            {copy.home.device} <small>{copy.home.deviceHint}</small>
          </PageLink>
        </div>
        <JoinForm />
      </div>
    </Page>
  );
}
