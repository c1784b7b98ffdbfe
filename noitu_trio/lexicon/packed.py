"""A layer in a few long strings: a third of the memory of a dict, and quick to load and free."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping

import msgspec

from noitu_trio.lexicon.revision import Layer, in_steps

# A block is searched from its start for each sense that is shown.
BLOCK_BYTES = 1_000
# With the longest words and senses, a part then takes about 230 KB.
KEYS_PER_PART = 300
BLOCKS_PER_PART = 32


class Part(msgspec.Struct, array_like=True):
    """A slice of a layer: some of its words, or some of its senses."""

    keys: str = ""
    """One a line, in the layer's order."""
    spellings: dict[str, str] = {}
    blocks: dict[str, bytes] = {}
    """Lines of key, tab and cells, in order of key. Each block is filed under its first key."""


class Packed(Mapping[str, str]):
    """What `Layer.senses` holds, put together from the parts of `pack`, in their order."""

    def __init__(self) -> None:
        self.spellings: dict[str, str] = {}
        self._keys: list[str] = []
        self._first_keys: list[str] = []
        self._blocks: list[bytes] = []

    def add(self, part: Part) -> None:
        self.spellings |= part.spellings
        self._keys.append(part.keys)
        self._first_keys += part.blocks.keys()
        self._blocks += part.blocks.values()

    def __getitem__(self, key: str) -> str:
        block = self._blocks[bisect_right(self._first_keys, key) - 1]
        _, found, rest = block.partition(f"\n{key}\t".encode())
        if not found:
            raise KeyError(key)
        return rest.partition(b"\n")[0].decode()

    def __iter__(self) -> Iterator[str]:
        for lines in self._keys:
            yield from lines.splitlines()

    def __len__(self) -> int:
        return sum(len(lines.splitlines()) for lines in self._keys)


def pack(layer: Layer) -> Iterator[Part]:
    """Yield the parts of *layer*, whose text must be cleaned."""
    for keys in in_steps(layer.senses, KEYS_PER_PART):
        spellings = {key: layer.spellings[key] for key in keys if key in layer.spellings}
        yield Part("\n".join(keys), spellings)
    for blocks in in_steps(_blocks(layer.senses), BLOCKS_PER_PART):
        yield Part(blocks=dict(blocks))


def _blocks(senses: Mapping[str, str]) -> Iterator[tuple[str, bytes]]:
    first_key, block = "", b""
    for key in sorted(senses):
        if len(block) >= BLOCK_BYTES:
            yield first_key, block
            first_key, block = key, b""
        block += f"\n{key}\t{senses[key]}".encode()
    yield first_key, block
