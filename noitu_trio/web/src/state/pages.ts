/** The pages beside the game. Each has an address, and gives way to a game or a new room. */
export const RULES_PAGE = "/rules";
export const HALL_PAGE = "/hall";
export const PROFILE_PAGE = "/profile";
export const DEVICE_PAGE = "/device";
const REPLAY_PAGES = "/replay/";

export const replayPage = (id: string) => REPLAY_PAGES + id;

export function replayIdOf(page: string | undefined): string | undefined {
  return page?.startsWith(REPLAY_PAGES) ? page.slice(REPLAY_PAGES.length) : undefined;
}

export function pageAt(pathname: string): string | undefined {
  const path = pathname.replace(/\/$/, "");
  return [RULES_PAGE, HALL_PAGE, PROFILE_PAGE, DEVICE_PAGE].includes(path) || replayIdOf(path)
    ? path
    : undefined;
}
