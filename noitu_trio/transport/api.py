"""Finished games and their reviews, over HTTP."""

from collections import OrderedDict
from collections.abc import Sequence

import msgspec
import trio
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from noitu_trio.rooms import limits
from noitu_trio.rooms.hub import Hub
from noitu_trio.rooms.limits import Rate
from noitu_trio.rules.events import Event
from noitu_trio.rules.record import replay
from noitu_trio.storage import games
from noitu_trio.wire import replay as shown

MAX_CACHED_REVIEWS = 1_000
MAX_WAITING_REVIEWS = 20
_HEADERS = {
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    "x-robots-tag": "noindex",
}
_LATER = {"retry-after": "2"}


class GamesApi:
    def __init__(self, hub: Hub) -> None:
        self.routes = [
            Route("/api/games/{id}", self._game),
            Route("/api/games/{id}/review", self._review),
        ]
        self._hub = hub
        self._reviews: OrderedDict[tuple[str, str], bytes] = OrderedDict()
        # One at a time, so that however many ask, bots keep half of the thinking.
        self._reviewer = trio.Lock()

    async def _game(self, request: Request) -> Response:
        document = shown.describe(await self._record(request), self._hub.wordbook.lexicon)
        return _json(msgspec.json.encode(document))

    async def _review(self, request: Request) -> Response:
        record, wordbook = await self._record(request), self._hub.wordbook
        key = request.path_params["id"], wordbook.lexicon.version
        if key in self._reviews:
            return _json(self._reviews[key])
        self._charge(request, limits.REVIEWS_PER_ADDRESS)
        if self._reviewer.statistics().tasks_waiting >= MAX_WAITING_REVIEWS:
            raise HTTPException(503, headers=_LATER)
        async with self._reviewer:
            if key not in self._reviews:
                steps = shown.review(replay(record), wordbook)
                self._reviews[key] = msgspec.json.encode(await self._hub.work_through(steps))
                if len(self._reviews) > MAX_CACHED_REVIEWS:
                    self._reviews.popitem(last=False)
            return _json(self._reviews[key])

    async def _record(self, request: Request) -> Sequence[Event]:
        self._charge(request, limits.REPLAYS_PER_ADDRESS)
        record = await games.find(self._hub.backend, request.path_params["id"])
        if record is None:
            raise HTTPException(404)
        return record

    def _charge(self, request: Request, rate: Rate) -> None:
        assert request.client is not None
        if not self._hub.door.charge(request.client.host, rate, self._hub.outside.now()):
            raise HTTPException(429, headers=_LATER)


def _json(body: bytes) -> Response:
    return Response(body, headers=_HEADERS, media_type="application/json")
