"""The store's interface, on Redis."""

import contextlib
import os
from collections.abc import AsyncIterator, Awaitable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import coredis
import msgspec
import trio
from coredis.exceptions import NoScriptError, RedisError
from coredis.retry import NoRetryPolicy

from noitu_trio.storage import FORMAT_VERSION
from noitu_trio.storage.backend import Change, Row, StoreError
from noitu_trio.storage.shared import LEASE_MS, Batch, FencedError, Receipt, Roll

T = TypeVar("T")
COMMAND_TIMEOUT_S = 10
_MAIL_PER_READ = 100
_RANK_DIGITS = 16
_FULL_SHARE_OF_MAXMEMORY = 0.9


class RedisBackend:
    def __init__(self, name: str, redis: coredis.Redis[bytes], *, durable: bool) -> None:
        self.name = name
        self._durable = durable  # By its host's word.
        self._redis = redis
        self._script_sha: bytes | None = None

    async def get(self, shelf: str, key: str) -> Row | None:
        stored = await self._ask(self._redis.hget(f"noitu:shelf:{shelf}", key))
        return _row(key, stored) if stored else None

    async def page(
        self,
        shelf: str,
        limit: int,
        *,
        after: Row | None = None,
        skip: int = 0,
        descending: bool = False,
    ) -> list[Row]:
        bound = f"{after.rank:0{_RANK_DIGITS}}{after.key}" if after else ""
        rows = await self._step("page", shelf, limit, skip, bound, int(descending))
        return [_row(key.decode(), stored) for key, stored in rows]

    async def size(self, shelf: str) -> int:
        return await self._ask(self._redis.hlen(f"noitu:shelf:{shelf}"))

    async def shelves(self) -> list[str]:
        return [name.decode() for name in await self._ask(self._redis.smembers("noitu:shelves"))]

    async def rooms(self) -> list[int]:
        return sorted(map(int, await self._ask(self._redis.smembers("noitu:rooms"))))

    async def logs(self, rooms: Sequence[int]) -> list[list[bytes]]:
        return list(await self._step("logs", *rooms))

    async def commit(self, *changes: Change) -> None:
        await self._step("commit", *_flattened(changes))

    async def join(self, node: str, predecessor: str) -> Receipt:
        return _receipt(await self._step("join", node, predecessor))

    async def report(self, node: str, batch: Batch) -> Receipt:
        head = (node, batch.number, batch.not_after_ms, batch.revision)
        parcels = (part for to, parcel in batch.parcels for part in ("Parcel", to, parcel))
        reply = await self._step("report", *head, *_flattened(batch.changes), *parcels)
        if not reply:
            raise FencedError(f"{self.name} has ended this node's lease")
        return _receipt(reply)

    async def evict(self, node: str, *, if_overdue: bool) -> None:
        await self._step("evict", node, int(if_overdue))

    async def receive(self, node: str) -> list[bytes | Roll]:
        popping = self._redis.blmpop(
            [f"noitu:mail:{node}"], 1, coredis.PureToken.LEFT, _MAIL_PER_READ
        )
        reply: Any = await self._ask(popping)
        return [
            mail[1:] if mail[:1] == b"P" else msgspec.json.decode(mail[1:], type=Roll)
            for mail in (reply[1] if reply else ())
        ]

    async def last_batch(self, node: str) -> int:
        return int(await self._ask(self._redis.get(f"noitu:batch:{node}")) or 0)

    async def members(self) -> list[str]:
        return [node.decode() for node, _ in await self._step("members")]

    async def raise_revision(self) -> int:
        return await self._ask(self._redis.incr("noitu:revision"))

    async def revisions_seen(self) -> list[int]:
        return [seen for _, seen in await self._step("members")]

    async def is_full(self, max_bytes: int) -> bool:
        memory: Any = await self._ask(self._redis.info("memory"))
        ceiling = _FULL_SHARE_OF_MAXMEMORY * memory.get("maxmemory", 0) or max_bytes
        return bool(memory["used_memory"] >= min(ceiling, max_bytes))

    async def check_format(self) -> None:
        # It writes only if it must, so that a Redis that is out of memory can still be pruned.
        if not (version := int(await self._ask(self._redis.get("noitu:format")) or 0)):
            await self._ask(self._redis.setnx("noitu:format", FORMAT_VERSION))
        if version > FORMAT_VERSION:
            raise StoreError(
                f"{self.name} has format {version}, and this release reads up to {FORMAT_VERSION}; "
                "upgrade noitu_trio"
            )

    async def check_safety(self) -> None:
        facts: Any = await self._ask(self._redis.info("server", "memory", "persistence"))
        if int(str(facts["redis_version"]).partition(".")[0]) < 7:
            raise StoreError(f"{self.name} is too old; use Redis 7 or later, or Valkey")
        if facts["maxmemory_policy"] != "noeviction":
            raise StoreError(
                f"{self.name} may evict keys; start it with --maxmemory-policy noeviction"
            )
        if 0 < facts["maxmemory"] < facts["used_memory"]:
            raise StoreError(f"{self.name} is out of memory; raise maxmemory, or run games prune")
        if not (self._durable or facts["aof_enabled"]):
            raise StoreError(
                f"{self.name} keeps no append-only file; start it with --appendonly yes, "
                "or set NOITU_CLUSTER_DURABLE=yes if it is durable by other means"
            )

    async def _step(self, *arguments: str | bytes | int) -> Any:  # noqa: ANN401 (the script's)
        for _ in range(2):
            if self._script_sha is None:
                script = Path(__file__).with_name("store.lua").read_text("utf-8")
                loading = self._redis.script_load(script.replace("$LEASE_MS", str(LEASE_MS)))
                self._script_sha = await self._ask(loading)
            with contextlib.suppress(NoScriptError):  # Redis forgets scripts when it restarts.
                return await self._ask(self._redis.evalsha(self._script_sha, args=arguments))
            self._script_sha = None
        raise StoreError(f"{self.name} does not keep scripts")

    async def _ask(self, request: Awaitable[T]) -> T:
        with trio.move_on_after(COMMAND_TIMEOUT_S):
            try:
                return await request
            except NoScriptError:
                raise
            except (RedisError, OSError) as error:
                raise StoreError(f"{self.name} cannot be used: {_cause(error)}") from None
        raise StoreError(f"{self.name} does not answer")


@contextlib.asynccontextmanager
async def open_redis(url: str, *, durable: bool = False) -> AsyncIterator[RedisBackend]:
    """Connect, or raise StoreError. Errors from the block come bare, not in a group."""
    parts = urlsplit(url)
    name = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
    try:
        redis = coredis.Redis.from_url(
            parts._replace(query=f"{parts.query}&ssl_check_hostname=true").geturl(),  # Or it won't.
            decode_components=True,
            retry_policy=NoRetryPolicy(),  # A retry could repeat a write whose answer was lost.
            verify_version=False,
        )
    except (OSError, LookupError, ValueError) as fault:
        raise StoreError(f"{name} has a bad option after its ?: {fault}") from None
    try:
        async with redis:
            backend = RedisBackend(name, redis, durable=durable)
            await backend.check_format()
            yield backend
    except BaseExceptionGroup as group:
        error: BaseException = group
        while isinstance(error, BaseExceptionGroup) and len(error.exceptions) == 1:
            error = error.exceptions[0]
        raise error from None


def _flattened(changes: Sequence[Change]) -> Iterator[str | bytes | int]:
    for change in changes:
        yield type(change).__name__
        yield from change


def _row(key: str, stored: bytes) -> Row:
    return Row(key, int(stored[:_RANK_DIGITS]), stored[_RANK_DIGITS:])


def _receipt(reply: list[Any]) -> Receipt:
    now_ms, revision, overdue = reply
    return Receipt(now_ms, revision, [node.decode() for node in overdue])


def _cause(error: BaseException) -> str:
    while (
        cause := error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__
    ):
        error = cause
    if isinstance(error, ConnectionError) and error.errno:
        return os.strerror(error.errno)  # Its own text has the address, and /readyz is public.
    return str(error) or type(error).__name__
