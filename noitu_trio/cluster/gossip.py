"""What every node tells every other: its room codes, and what each address has used."""

from collections import Counter

from noitu_trio.cluster.letters import News
from noitu_trio.cluster.node import Node
from noitu_trio.rooms import limits
from noitu_trio.rooms.limits import Address, Door, Rate

_RATES = {
    rate.name: rate
    for rate in (
        *limits.PER_ADDRESS.values(),
        limits.REPLAYS_PER_ADDRESS,
        limits.REVIEWS_PER_ADDRESS,
    )
}


class Gossip(Door):
    """A door whose limits by address count all nodes, a round trip or two late."""

    def __init__(self, node: Node, max_connections: int, max_per_address: int) -> None:
        super().__init__(max_connections, max_per_address)
        self._node = node
        self._news = News({}, {}, [])
        self._codes: dict[str, set[str]] = {}  # By node, as is the next.
        self._connections: dict[str, Counter[str]] = {}

    def admit(self, name: str) -> Address | None:
        if address := super().admit(name):
            self._note_connections(address)
        return address

    def release(self, address: Address, now: int) -> None:
        super().release(address, now)
        self._note_connections(address)

    def charge(self, name: str, rate: Rate, now: int) -> bool:
        allowed = super().charge(name, rate, now)
        if allowed and self._node.others:
            self._news.charges.append((name, rate.name))
            self._node.wake()
        return allowed

    def note_code(self, code: str, *, in_use: bool) -> None:
        if code and self._node.others:
            self._news.codes[code] = in_use

    def is_taken(self, code: str) -> bool:
        return any(code in codes for codes in self._codes.values())

    def follow_roll(self, codes: list[str]) -> None:
        """Forget the nodes that have gone, and tell any that are new everything."""
        members = self._node.members
        self._connections = {n: counts for n, counts in self._connections.items() if n in members}
        # Their rooms are on the way to other nodes, so those codes stay taken until the next roll.
        gone = [self._codes.pop(node) for node in list(self._codes) if node and node not in members]
        self._codes[""] = set().union(*gone)
        counts = {name: address.connections for name, address in self._present.items()}
        self._news = News(dict.fromkeys(codes, True), counts, self._news.charges, whole=True)
        self._node.wake()

    def hear(self, sender: str, news: News, now: int) -> None:
        if news.whole or sender not in self._connections:
            self._codes[sender], self._connections[sender] = set(), Counter()
        for code, in_use in news.codes.items():
            (self._codes[sender].add if in_use else self._codes[sender].discard)(code)
        for name, count in news.connections.items():
            self._connections[sender][name] = count
            if not count:
                del self._connections[sender][name]
        for name, bucket in news.charges:
            if bucket in _RATES:
                super().charge(name, _RATES[bucket], now)

    def post_letters(self) -> None:
        news = self._news
        if news.codes or news.connections or news.charges or news.whole:
            self._news = News({}, {}, [])
            for node in self._node.others:
                self._node.post(node, news)

    def _count(self, address: Address) -> int:
        return address.connections + sum(each[address.name] for each in self._connections.values())

    def _note_connections(self, address: Address) -> None:
        if self._node.others:
            self._news.connections[address.name] = address.connections
            self._node.wake()
