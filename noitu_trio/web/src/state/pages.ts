/** The pages beside the game. Each has an address, and gives way when a game begins. */
export const RULES_PAGE = "/rules";
const REPLAY_PAGES = "/replay/";

export const replayPage = (id: string) => REPLAY_PAGES + id;

export function replayIdOf(page: string | undefined): string | undefined {
  return page?.startsWith(REPLAY_PAGES) ? page.slice(REPLAY_PAGES.length) : undefined;
}

export function pageAt(pathname: string): string | undefined {
  const path = pathname.replace(/\/$/, "");
  return path === RULES_PAGE || replayIdOf(path) ? path : undefined;
}
