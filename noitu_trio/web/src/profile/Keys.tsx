/** Carrying a profile between devices. Its key rides in a link's fragment, which no server sees. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { PROFILE_PAGE } from "../state/pages";
import { isOnline } from "../state/state";
import { ConfirmButton } from "../ui/ConfirmButton";
import { usePage } from "../ui/pageContext";
import { CopyLink, QrCode } from "../ui/Share";

const KEY_MARK = "#key=";
const MAX_PASTED_LENGTH = 512;

/** The key in the address, which is wiped from there at once. */
export function useArrivingKey(): [string, () => void] {
  const [key, setKey] = useState("");
  useLayoutEffect(() => {
    const take = () => {
      if (!location.hash.startsWith(KEY_MARK)) return;
      setKey(location.hash.slice(KEY_MARK.length, MAX_PASTED_LENGTH));
      history.replaceState(history.state, "", PROFILE_PAGE);
    };
    take();
    addEventListener("hashchange", take);
    return () => removeEventListener("hashchange", take);
  }, []);
  return [key, () => setKey("")];
}

/** A link's key is used only when asked, or anyone's link could swap a player's profile. */
export function ArrivingKey({ secret, onDone }: { secret: string; onDone(): void }) {
  const { session, state, copy } = usePage();
  const use = () => {
    session.presence.tryKey(secret);
    onDone();
  };
  return (
    <section class="card">
      <h2>{copy.keys.arriving}</h2>
      <p class="muted">{state.profile ? copy.keys.replaces : copy.keys.onlyYours}</p>
      <div class="answers">
        <button type="button" class="button primary" disabled={!isOnline(state)} onClick={use}>
          {copy.keys.use}
        </button>
        <button type="button" class="button" onClick={onDone}>
          {copy.cancel}
        </button>
      </div>
    </section>
  );
}

export function PasteKey() {
  const { session, state, copy } = usePage();
  const field = useRef<HTMLInputElement>(null);
  const use = (event: Event) => {
    event.preventDefault();
    session.presence.tryKey(field.current?.value.split(KEY_MARK).pop()?.trim() ?? "");
  };
  return (
    <section class="card">
      <h2>{copy.keys.haveOne}</h2>
      <p class="muted">{copy.keys.pasteHow}</p>
      <form class="field-row" onSubmit={use}>
        <input
          ref={field}
          name="key"
          required
          maxLength={MAX_PASTED_LENGTH}
          aria-label={copy.keys.link}
          placeholder={copy.keys.link}
          autocomplete="off"
          autocapitalize="none"
          spellcheck={false}
        />
        <button type="submit" class="button" disabled={!isOnline(state)}>
          {copy.keys.paste}
        </button>
      </form>
    </section>
  );
}

export function OwnKey({ secret }: { secret: string }) {
  const { session, state, copy } = usePage();
  const [shown, setShown] = useState(false);
  const link = location.origin + PROFILE_PAGE + KEY_MARK + secret;
  return (
    <section class="keys card">
      <h2>{copy.keys.title}</h2>
      <p class="muted">{copy.keys.why}</p>
      <button type="button" class="button" aria-expanded={shown} onClick={() => setShown(!shown)}>
        {shown ? copy.keys.hide : copy.keys.show}
      </button>
      {shown && (
        <>
          <p class="advice">{copy.keys.secret}</p>
          <QrCode text={link} label={copy.keys.qr} />
          <CopyLink link={link} label={copy.keys.link} />
        </>
      )}
      <div class="deletion">
        <small>{copy.profile.deleteWhy}</small>
        <ConfirmButton
          label={copy.profile.delete}
          disabled={!isOnline(state)}
          onConfirm={() => session.send({ case: "deleteProfile", value: {} })}
        />
      </div>
    </section>
  );
}
