import { PageTitle } from "../ui/address";
import { useApp } from "../ui/context";
import { Page } from "../ui/Page";
import { Example } from "../ui/Word";

export function Rules() {
  const { copy } = useApp();
  return (
    <Page name="rules">
      <PageTitle>{copy.header.rules}</PageTitle>
      <Example />
      {copy.rules.sections.map(({ title, text }) => (
        <section key={title}>
          <h2>{title}</h2>
          <p>{text}</p>
        </section>
      ))}
    </Page>
  );
}
