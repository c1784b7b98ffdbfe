"""What every store does. A subclass gives these its `store`, and the `clock` that it goes by."""

import pytest
import trio

from noitu_trio.rules.events import RoomOpened
from noitu_trio.storage import codec, copying
from noitu_trio.storage.backend import Add, Append, Clear, Erase, Put, Remove, Row
from noitu_trio.storage.shared import LEASE_MS, Batch, FencedError, Roll
from noitu_trio.storage.sqlite.backend import open_folder

NEVER = 2**50
EVENT = codec.encode(RoomOpened(0, "", None))
BYTES = bytes(range(256))


class BackendSuite:
    async def test_logs_keep_their_order_until_erased(self, store):
        await store.commit(Append(2**52 - 1, 0, b"a"), Append(10, 0, BYTES), Append(9, 0, b"c"))
        await store.commit(Append(10, 1, b"d"), Erase(9), Erase(8))

        assert await store.rooms() == [10, 2**52 - 1]
        assert await store.logs([10, 9, 2**52 - 1]) == [[BYTES, b"d"], [], [b"a"]]

    async def test_a_row_is_put_replaced_and_removed(self, store):
        await store.commit(Put("s", "từ ngữ", 5, b"old"), Put("s", "từ ngữ", NEVER, BYTES))
        assert await store.get("s", "từ ngữ") == Row("từ ngữ", NEVER, BYTES)
        assert (await store.size("s"), await store.shelves()) == (1, ["s"])

        await store.commit(Remove("s", "từ ngữ"), Remove("s", "absent"))
        assert await store.get("s", "từ ngữ") is None
        assert (await store.size("s"), await store.shelves()) == (0, [])

    async def test_adding_raises_the_rank_and_keeps_the_first_value(self, store):
        await store.commit(Add("s", "k", 2, b"first"), Add("s", "k", 3, b"second"))

        assert await store.page("s", 10) == [Row("k", 5, b"first")]

    async def test_clearing_a_shelf_spares_the_others(self, store):
        await store.commit(Put("a", ""), Put("a/b", ""), Clear("a"), Put("c", "k"), Clear("d"))

        assert sorted(await store.shelves()) == ["a/b", "c"]
        assert await store.get("a/b", "") == Row("", 0, b"")

    @pytest.mark.parametrize("descending", [False, True])
    async def test_pages_go_by_rank_and_then_key(self, store, descending):
        places = [(0, "z"), (9, "Z"), (9, "a"), (9, "a b"), (9, "đ"), (10, "a0"), (NEVER, "b")]
        rows = [Row(key, rank, key.encode()) for rank, key in places]
        await store.commit(*(Put("s", *row) for row in rows))
        rows = rows[::-1] if descending else rows

        assert await store.page("s", 3, descending=descending) == rows[:3]
        assert await store.page("s", 2, skip=4, descending=descending) == rows[4:6]
        await store.commit(Remove("s", rows[2].key))
        assert await store.page("s", 9, after=rows[2], descending=descending) == rows[3:]

    async def test_a_copy_is_the_same_until_either_changes(self, store, tmp_path):
        await store.commit(Append(1, 0, b"a"), *(Put("s", str(n), n % 7) for n in range(250)))
        with open_folder(tmp_path / "copy") as copy:
            await copying.copy(store, copy, lambda _: None)
            assert await copying.first_difference(store, copy, lambda _: None) is None

            await copy.commit(Put("s", "249", 1))
            assert await copying.first_difference(store, copy, lambda _: None) == "s"


def batch(number, *changes, parcels=(), not_after=NEVER, revision=0):
    return Batch(number, not_after, changes, parcels, revision)


class SharedSuite(BackendSuite):
    async def test_every_member_is_sent_each_roll_in_its_place_among_letters(self, store):
        await store.join("a", "")
        await store.report("a", batch(1, parcels=[("a", BYTES), ("stranger", b"lost")]))
        await store.join("b", "")

        assert await store.receive("a") == [Roll(["a"], []), BYTES, Roll(["a", "b"], [])]
        assert await store.receive("b") == [Roll(["a", "b"], [])]

    async def test_a_reader_waits_for_mail(self, store):
        await store.join("a", "")
        await store.receive("a")
        async with trio.open_nursery() as nursery:
            nursery.start_soon(store.report, "a", batch(1, parcels=[("a", b"news")]))

            assert await store.receive("a") == [b"news"]

    async def test_a_former_owner_is_refused_and_its_rooms_are_dealt(self, store):
        for node in "abc":
            await store.join(node, "")
        await store.report("a", batch(1, *(Append(room, 0, EVENT) for room in (1, 2, 2**52 - 1))))

        await store.evict("a", if_overdue=False)

        with pytest.raises(FencedError):
            await store.report("a", batch(2, Append(1, 1, b"stale"), parcels=[("b", b"stale")]))
        dealt = [(await store.receive(node))[-1].rooms for node in "bc"]
        assert sorted(map(len, dealt)) == [1, 2]
        assert sorted(dealt[0] + dealt[1]) == [1, 2, 2**52 - 1]
        assert await store.logs([1]) == [[EVENT]]
        assert await store.last_batch("a") == 1

    async def test_rooms_with_no_owner_go_to_the_next_to_join(self, store):
        await store.commit(Append(1, 0, b"migrated"))
        await store.join("a", "")
        await store.report("a", batch(1, Append(2, 0, EVENT), Append(3, 0, EVENT), Erase(3)))

        await store.join("a again", "a")

        [roll] = await store.receive("a again")
        assert (roll.members, sorted(roll.rooms)) == (["a again"], [1, 2])

    @pytest.mark.parametrize("wrong", [batch(1), batch(3), batch(2, not_after=1)])
    async def test_a_batch_out_of_turn_or_too_late_is_refused(self, store, wrong):
        await store.join("a", "")
        await store.report("a", batch(1))

        with pytest.raises(FencedError):
            await store.report("a", wrong._replace(changes=[Put("s", "k")]))
        assert await store.shelves() == []

    async def test_a_lease_ends_unless_it_is_renewed(self, store, clock):
        await store.join("idle", "")
        await store.evict("idle", if_overdue=True)
        assert await store.members() == ["idle"]
        await trio.sleep(LEASE_MS / 1000 + 0.01)

        assert (await store.join("new", "")).overdue == ["idle"]
        with pytest.raises(FencedError):
            await store.report("idle", batch(1))
        await store.evict("idle", if_overdue=True)
        assert (await store.receive("new"))[-1].members == ["new"]

    async def test_members_say_which_revision_they_have_taken_up(self, store):
        await store.join("a", "")
        assert await store.raise_revision() == 1
        assert await store.revisions_seen() == [0]

        assert (await store.report("a", batch(1, revision=1))).revision == 1
        assert await store.revisions_seen() == [1]

    async def test_it_is_full_at_the_limit(self, store):
        await store.commit(Append(1, 0, BYTES))

        assert (await store.is_full(100), await store.is_full(10**10)) == (True, False)
