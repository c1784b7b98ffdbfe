"""What operators have asked of running rooms. An order stays until a server has carried it out."""

from noitu_trio.storage.backend import Backend, Put, Remove

MAX_ORDERS = 1_000  # Of one kind, read at a time.
CLOSE_ROOM = "orders/close"  # By room number.
REMOVE_PROFILE = "orders/remove"  # By profile id.
WAIT_FOR_COPY = "orders/wait"  # While `migrate` fills a cluster's store, no node may start.


def giving(kind: str, target: str) -> Put:
    return Put(kind, target)


def done(kind: str, target: str) -> Remove:
    return Remove(kind, target)


async def pending(backend: Backend, kind: str) -> list[str]:
    return [row.key for row in await backend.page(kind, MAX_ORDERS)]
