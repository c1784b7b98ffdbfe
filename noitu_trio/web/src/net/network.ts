import type { Network } from "./connection";

/** The server that this page came from. The page speaks to no other. */
export const pageNetwork: Network = {
  openSocket: () => new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws`),
  serverIsUp: () =>
    fetch("/readyz", { cache: "no-store" }).then(
      (response) => response.ok,
      () => false,
    ),
};
