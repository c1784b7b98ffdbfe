import type { ComponentType } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Loading, NotLoaded } from "./Waits";

/** A screen whose code is fetched when it is first shown, which keeps the first load small. */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  let Loaded: ComponentType<Props> | undefined;
  return (props: Props) => {
    const [settled, setSettled] = useState(false);
    useLayoutEffect(() => {
      load()
        .then((screen) => {
          Loaded = screen;
        }, console.error)
        .then(() => setSettled(true));
    }, []);
    if (Loaded) return <Loaded {...props} />;
    // A reload, since browsers remember a failed import, and a deploy renames the file.
    return settled ? <NotLoaded onRetry={() => location.reload()} /> : <Loading />;
  };
}
