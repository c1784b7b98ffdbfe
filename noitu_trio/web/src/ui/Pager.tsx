import { Icon } from "./Icon";
import { usePage } from "./pageContext";

interface Props {
  page: number;
  more: boolean;
  onTurn(page: number): void;
}

export function Pager({ page, more, onTurn }: Props) {
  const { copy } = usePage();
  if (page === 0 && !more) return null;
  return (
    <p class="pager">
      <button
        type="button"
        class="tool"
        aria-label={copy.pager.previous}
        disabled={page === 0}
        onClick={() => onTurn(page - 1)}
      >
        <Icon name="previous" />
      </button>
      {copy.pager.page(page + 1)}
      <button
        type="button"
        class="tool"
        aria-label={copy.pager.next}
        disabled={!more}
        onClick={() => onTurn(page + 1)}
      >
        <Icon name="next" />
      </button>
    </p>
  );
}
