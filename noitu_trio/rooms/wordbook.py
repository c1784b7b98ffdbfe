"""The words that a game is played with."""

from collections.abc import Mapping
from typing import Self

import attrs
import trio

from noitu_trio.bots import Mind
from noitu_trio.lexicon import Lexicon
from noitu_trio.lexicon.revision import Layer, Revision
from noitu_trio.storage import imports, words
from noitu_trio.storage.backend import Backend, StoreError
from noitu_trio.storage.words import Verdict


@attrs.frozen(eq=False)
class Wordbook:
    """It never changes, so a game that holds one keeps the words that it began with."""

    lexicon: Lexicon
    mind: Mind
    base: Lexicon
    """The lexicon before the store's changes."""
    _revision: int = 0
    _imports: Mapping[imports.Import, Layer] = attrs.Factory(dict)  # The next revision shares them.

    @classmethod
    def of(cls, lexicon: Lexicon) -> Self:
        return cls(lexicon, Mind(lexicon), lexicon)

    async def revised(self, backend: Backend) -> Self:
        """Return these words with the store's changes as they now stand; itself if none is new.

        Other tasks run between its steps. Raises StoreError if no game could be played on them.
        """
        if await words.revision(backend) == self._revision:
            return self
        changes = await read_changes(backend, self._imports)
        lexicon = await changes.applied_to(self.base)
        if not lexicon.is_playable():
            raise StoreError(
                f"{backend.name}: the removed words leave none to open a game on; "
                "bring some back with `dictionary approve`"
            )
        return type(self)(lexicon, Mind(lexicon), self.base, changes.revision, changes.imported)


@attrs.frozen
class Changes:
    """All that the store says of words, as it stood at one revision."""

    revision: int = 0
    imported: Mapping[imports.Import, Layer] = attrs.Factory(dict)
    approved: Mapping[str, str] = attrs.Factory(dict)
    removed: Mapping[str, str] = attrs.Factory(dict)

    async def applied_to(self, base: Lexicon) -> Lexicon:
        approved = Layer(dict.fromkeys(self.approved, ""), self.approved)
        lexicon = Revision(base, [*self.imported.values(), approved], self.removed)
        for _ in lexicon.build():
            await trio.lowlevel.checkpoint()
        return lexicon


async def read_changes(backend: Backend, loaded: Mapping[imports.Import, Layer]) -> Changes:
    """Read all but the imports that are *loaded* already. A change meanwhile means a fresh try."""
    while True:
        revision = await words.revision(backend)
        layers = {
            one: loaded.get(one) or await imports.load(backend, one)
            for one in await imports.listed(backend)
        }
        loaded = {one: layer for one, layer in layers.items() if layer}
        approved = await words.decided(backend, Verdict.APPROVED)
        removed = await words.decided(backend, Verdict.REMOVED)
        if await words.revision(backend) != revision:
            continue
        if broken := [one.id for one in layers if one not in loaded]:
            raise StoreError(
                f"{backend.name}: an import is damaged; "
                f"drop it with `dictionary sources --drop {broken[0]}`"
            )
        return Changes(revision, loaded, approved, removed)
