import { leaveRulesPage } from "../ui/address";
import { useApp } from "../ui/context";
import { Page } from "../ui/Page";
import { Example } from "../ui/Word";

export function Rules() {
  const { copy } = useApp();
  return (
    <Page name="rules">
      <h1>{copy.header.rules}</h1>
      <Example />
      {copy.rules.sections.map(({ title, text }) => (
        <section key={title}>
          <h2>{title}</h2>
          <p>{text}</p>
        </section>
      ))}
      <button type="button" class="button primary" onClick={leaveRulesPage}>
        {copy.back}
      </button>
    </Page>
  );
}
