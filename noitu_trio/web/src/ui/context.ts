import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Copy } from "../copy";
import type { Session } from "../state/session";
import type { State } from "../state/state";

interface App {
  session: Session;
  state: State;
  copy: Copy;
}

export const AppContext = createContext(undefined as unknown as App);
export const useApp = () => useContext(AppContext);
