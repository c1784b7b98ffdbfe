import { useApp } from "./context";
import { Icon } from "./Icon";

export function Watchers() {
  const { state, copy } = useApp();
  const count = state.room?.watchers;
  if (!count) return null;
  return (
    <p class="watchers" title={copy.watch.count(count)}>
      <Icon name="eye" />
      <span aria-hidden="true">{count}</span>
      <span class="spoken">{copy.watch.count(count)}</span>
    </p>
  );
}
