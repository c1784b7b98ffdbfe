import { useRef } from "preact/hooks";
import { joinWish } from "../state/wish";
import { useApp } from "../ui/context";
import { Icon } from "../ui/Icon";
import { Levels } from "../ui/Levels";
import { NameField } from "../ui/NameField";
import { Page } from "../ui/Page";
import { Example } from "../ui/Word";

function JoinForm() {
  const { session, copy } = useApp();
  const field = useRef<HTMLInputElement>(null);
  const join = (event: Event) => {
    event.preventDefault();
    session.enter(joinWish(field.current?.value ?? ""));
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
        <NameField />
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
        </div>
        <JoinForm />
      </div>
    </Page>
  );
}
