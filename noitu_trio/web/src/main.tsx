import { render } from "preact";
import { App } from "./App";
import { allowSound } from "./device/chime";
import { slot } from "./device/storage";
import { followViewport } from "./device/viewport";
import { pageNetwork } from "./net/network";
import { Tickets } from "./net/tickets";
import { Session } from "./state/session";
import "./styles/index.css";

const tickets = new Tickets(slot("sessionStorage", "ticket"), slot("localStorage", "ticket"));
const session = new Session(pageNetwork, tickets);
session.start(new URL(location.href));

addEventListener("online", () => session.connection.wake());
document.addEventListener("visibilitychange", () => {
  if (document.visibilityState === "visible") session.connection.wake();
});
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => session.preferences.sound && allowSound());
}
if (window.visualViewport) followViewport(window.visualViewport);

render(<App session={session} />, document.body);
