import { Editor } from "../profile/Editor";
import { ArrivingKey, OwnKey, PasteKey, useArrivingKey } from "../profile/Keys";
import { Results } from "../profile/Results";
import { isOnline } from "../state/state";
import { PageTitle } from "../ui/address";
import { Page } from "../ui/Page";
import { usePage } from "../ui/pageContext";
import { Loading } from "./Waits";
import "../styles/profile.css";

export function Profile() {
  const { session, state, copy } = usePage();
  const { key } = session.presence;
  const [arrivingKey, dropArrivingKey] = useArrivingKey();
  const id = state.profile?.look?.profileId;
  if (key && !id && !isOnline(state)) return <Loading />;
  return (
    <Page name="columns profile">
      <PageTitle>{copy.home.profile}</PageTitle>
      <div class="column">
        {arrivingKey && arrivingKey !== key ? (
          <ArrivingKey secret={arrivingKey} onDone={dropArrivingKey} />
        ) : (
          <Editor key={id} />
        )}
      </div>
      <div class="column">
        {id && <Results key={id} />}
        {id && key ? <OwnKey secret={key} /> : <PasteKey />}
      </div>
    </Page>
  );
}
