import { pages as en } from "../copy/en/pages";
import { pages as vi } from "../copy/vi/pages";
import { useApp } from "./context";

const PAGES = { vi, en };

/** `useApp` for the pages that load on demand, whose sentences load with them. */
export function usePage() {
  const app = useApp();
  return { ...app, copy: { ...app.copy, ...PAGES[app.session.preferences.language] } };
}
