"""Imported words.

An import is too large for one commit. So its parts go onto a shelf of their own, which nobody reads
until one last commit lists the import. Until then, and again while it is being dropped, that shelf
is noted as litter, so that a command that was killed leaves nothing for good.
"""

import hashlib
import time
from collections.abc import Sequence

import msgspec
import trio

from noitu_trio.lexicon.packed import Packed, Part, pack
from noitu_trio.lexicon.revision import Layer
from noitu_trio.storage.backend import Backend, Put, Remove, damage
from noitu_trio.storage.scanning import Pages
from noitu_trio.storage.words import REVISING

MAX_IMPORTS = 20

_IMPORTS = "dictionary.imports"  # By id, ranked in the order that they came.
_LITTER = "dictionary.litter"  # By id. The rank is the Unix second from which it may be swept.
_WRITING_PATIENCE_S = 3600


class Import(msgspec.Struct, frozen=True):
    id: str
    """A hash of its words and senses."""
    name: str
    licence: str
    words: int
    chars: int

    @property
    def credit(self) -> str:
        return f"{self.name}, {self.licence}" if self.licence else self.name


def parts_of(layer: Layer) -> list[bytes]:
    return list(map(msgspec.msgpack.encode, pack(layer)))


def id_of(parts: Sequence[bytes]) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:12]


async def listed(backend: Backend) -> list[Import]:
    """Return the imports, oldest first."""
    try:
        return [
            msgspec.json.decode(row.value, type=Import)
            async for rows in Pages(backend, _IMPORTS)
            for row in rows
        ]
    except msgspec.DecodeError:
        raise damage(backend.name, "its list of imports cannot be read") from None


async def load(backend: Backend, wanted: Import) -> Layer | None:
    """Return an import's words, a part to a step; None if it is being dropped, or is damaged."""
    packed = Packed()
    digest = hashlib.sha256()
    async for (row,) in Pages(backend, _shelf(wanted.id), 1):
        digest.update(row.value)
        try:
            packed.add(msgspec.msgpack.decode(row.value, type=Part))
        except (msgspec.DecodeError, UnicodeDecodeError):
            return None
        await trio.lowlevel.checkpoint()
    whole = digest.hexdigest().startswith(wanted.id)
    return Layer(packed, packed.spellings, wanted.credit) if whole else None


async def add(backend: Backend, new: Import, parts: Sequence[bytes]) -> None:
    """Store an import that is not listed yet: all of it, or after a fault none."""
    await sweep(backend)
    await backend.commit(Put(_LITTER, new.id, int(time.time()) + _WRITING_PATIENCE_S))
    try:
        for number, part in enumerate(parts):
            await backend.commit(Put(_shelf(new.id), str(number), number, part))
        latest = await backend.page(_IMPORTS, 1, descending=True)
        row = Put(_IMPORTS, new.id, latest[0].rank + 1 if latest else 0, msgspec.json.encode(new))
        await backend.commit(row, Remove(_LITTER, new.id), REVISING)
    except BaseException:
        with trio.CancelScope(shield=True):
            await _erase(backend, new.id)
        raise


async def drop(backend: Backend, old: Import) -> None:
    await backend.commit(Remove(_IMPORTS, old.id), Put(_LITTER, old.id), REVISING)
    await sweep(backend)


async def sweep(backend: Backend) -> None:
    """Erase the parts of imports that were dropped, or were never finished."""
    async for rows in Pages(backend, _LITTER):
        for row in rows:
            if row.rank <= time.time():
                await _erase(backend, row.key)


async def _erase(backend: Backend, import_id: str) -> None:
    # It may be listed after all: by a second command, or by a commit that was interrupted late.
    if not await backend.get(_IMPORTS, import_id):
        async for (row,) in Pages(backend, _shelf(import_id), 1):
            await backend.commit(Remove(_shelf(import_id), row.key))
    await backend.commit(Remove(_LITTER, import_id))


def _shelf(import_id: str) -> str:
    return f"dictionary.import.{import_id}"
