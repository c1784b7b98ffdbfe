import time

import pytest
import trio

from noitu_trio.lexicon import Sense, parse_lexicon
from noitu_trio.lexicon.revision import Layer
from noitu_trio.rooms.wordbook import Wordbook
from noitu_trio.storage import imports, words
from noitu_trio.storage.backend import Put, StoreError
from noitu_trio.storage.sqlite.backend import open_folder
from noitu_trio.storage.words import Verdict
from tests.dictionary.files import made_up_words

MANY = dict.fromkeys(made_up_words(2_500), "nghĩa")


@pytest.fixture
def backend(tmp_path):
    with open_folder(tmp_path) as backend:
        yield backend


@pytest.fixture
def wordbook():
    return Wordbook.of(parse_lexicon("#@order commonness\nhọc sinh\tcũ\nsinh viên\nsinh học"))


class Watched:
    """A back end that awaits *before* with the name of each method that is about to be called."""

    def __init__(self, backend, before):
        self.name = backend.name
        self._backend = backend
        self._before = before

    def __getattr__(self, method):
        async def call(*args, **options):
            await self._before(method)
            return await getattr(self._backend, method)(*args, **options)

        return call


def failing(backend, commits, error):
    """Return a back end on which the commit after so many others raises *error*."""
    outcomes = [error, *[None] * commits]

    async def before(method):
        if method == "commit" and outcomes and (outcome := outcomes.pop()):
            raise outcome

    return Watched(backend, before)


async def add(backend, senses):
    parts = imports.parts_of(Layer(senses, {}))
    new = imports.Import(imports.id_of(parts), "Lớp 5A", "CC0", len(senses), 0)
    await imports.add(backend, new, parts)
    return new


async def decide(backend, word, verdict):
    await backend.commit(
        *words.deciding(word, word, verdict, await words.verdict_on(backend, word))
    )


async def test_with_nothing_new_it_is_itself_after_one_read(backend, wordbook):
    calls = []

    async def note(method):
        calls.append(method)

    assert await wordbook.revised(Watched(backend, note)) is wordbook
    await add(backend, MANY)
    revised = await wordbook.revised(backend)
    await decide(backend, "sinh sôi", Verdict.REJECTED)
    assert await revised.revised(Watched(backend, note)) is revised
    assert calls == ["get", "get"]


async def test_an_import_adds_words_and_explains_first_until_it_is_dropped(backend, wordbook):
    added = await add(backend, {"học sinh": "danh từ|mới", "viên chức": ""})
    revised = await wordbook.revised(backend)
    assert revised.lexicon.find("viên chức")
    assert revised.mind.lexicon is revised.lexicon
    senses = [Sense("danh từ", "mới", "Lớp 5A, CC0"), Sense("", "cũ")]
    assert list(revised.lexicon.senses("học sinh")) == senses

    await imports.drop(backend, added)
    assert (await revised.revised(backend)).lexicon.words == wordbook.lexicon.words
    assert revised.lexicon.find("viên chức")
    assert await backend.shelves() == ["dictionary"]


async def test_a_removal_can_be_undone_and_the_word_keeps_its_rank(backend, wordbook):
    await decide(backend, "sinh viên", Verdict.REMOVED)
    without = await wordbook.revised(backend)
    await decide(backend, "sinh viên", Verdict.APPROVED)
    restored = await without.revised(backend)
    assert without.lexicon.find("sinh viên") is None
    assert restored.lexicon.words == wordbook.lexicon.words


async def test_removals_that_leave_no_opening_are_refused(backend, wordbook):
    await decide(backend, "học sinh", Verdict.REMOVED)
    with pytest.raises(StoreError, match="none to open a game on"):
        await wordbook.revised(backend)


@pytest.mark.parametrize("calls_before", range(1, 9))
async def test_a_drop_in_the_middle_of_a_reading_leaves_no_trace(backend, wordbook, calls_before):
    added = await add(backend, MANY)
    countdown = iter(range(calls_before, -99, -1))

    async def drop_once(_):
        if next(countdown) == 0:
            await imports.drop(backend, added)

    revised = await wordbook.revised(Watched(backend, drop_once))
    assert revised.lexicon.words == wordbook.lexicon.words


@pytest.mark.parametrize("error", [StoreError("full"), KeyboardInterrupt()], ids=repr)
@pytest.mark.parametrize("commits", range(5))
async def test_a_failed_import_leaves_nothing(backend, commits, error):
    with pytest.raises(type(error)):
        await add(failing(backend, commits, error), MANY)
    assert await backend.shelves() == []


async def test_a_killed_import_is_unseen_and_is_swept_an_hour_later(backend, wordbook, monkeypatch):
    async def die_midway(_):
        if len(await backend.shelves()) == 2:
            raise StoreError("killed")

    with pytest.raises(StoreError):
        await add(Watched(backend, die_midway), MANY)
    assert await wordbook.revised(backend) is wordbook
    await imports.sweep(backend)
    assert await backend.shelves(), "for all that anyone can tell, it is still being written"

    later = time.time() + 3601
    monkeypatch.setattr(time, "time", lambda: later)
    await imports.sweep(backend)
    assert await backend.shelves() == []


async def test_a_damaged_import_is_named_and_can_be_dropped(backend, wordbook):
    added = await add(backend, MANY)
    await backend.commit(Put(f"dictionary.import.{added.id}", "1", 1, b"\xc1"))
    with pytest.raises(StoreError, match=f"--drop {added.id}"):
        await wordbook.revised(backend)
    await imports.drop(backend, added)
    assert (await wordbook.revised(backend)).lexicon.words == wordbook.lexicon.words


async def test_other_tasks_run_while_it_is_revised(backend, wordbook):
    await add(backend, MANY)
    with trio.CancelScope() as scope:
        scope.cancel()
        await wordbook.revised(backend)
    assert scope.cancelled_caught


def test_no_part_is_large_even_with_the_longest_words_and_senses():
    spellings = {f"{number:03} " + "😀" * 60: "😀" * 64 for number in range(999)}
    longest = "\t".join(["😀" * 265] * 5)
    senses = {key: ("a" * 700, longest)[number % 2] for number, key in enumerate(spellings)}
    assert max(map(len, imports.parts_of(Layer(senses, spellings)))) < 256_000
