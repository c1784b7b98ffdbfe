"""Players who keep playing on a real server, come back to its successor, and note all they hear."""

import contextlib
import itertools
import json
import random
import time

import trio

from noitu_trio.client import ClosedError, connect
from noitu_trio.wire import game_pb2 as pb
from tests.launch import PATIENCE_SECONDS, command

SYLLABLES = [start + end for start in "bcdgmnrx" for end in ("a", "an", "e", "o", "u")]
WORDS_PER_GAME = 20
PAUSE_SECONDS = 0.1  # Two who take turns then stay within the limit of five actions a second.


def write_words(folder):
    """Return a word file in which any syllable may follow any other."""
    path = folder / "words.txt"
    path.write_text("\n".join(map(" ".join, itertools.permutations(SYLLABLES, 2))), "utf-8")
    return path


async def in_thread(*args, cwd, **settings):
    """Run a command while the players play on, and return what it printed."""
    result = await trio.to_thread.run_sync(lambda: command(*args, cwd=cwd, **settings))
    assert result.returncode == 0, result.stderr
    return result.stdout


class Crowd:
    def __init__(self, pairs, against_bots=0):
        owners = [Player(self, f"Owner {number}") for number in range(pairs)]
        guests = [Player(self, f"Guest {number}", owner) for number, owner in enumerate(owners)]
        alone = [Player(self, f"Alone {number}", bot=True) for number in range(against_bots)]
        self.players = [*owners, *guests, *alone]
        self.answered_in_seconds = []  # For each word that its own player has heard.
        self.finishing = False
        self.news = trio.Event()

    @contextlib.asynccontextmanager
    async def playing(self, server):
        """Enter once everyone has caught up with *server*."""
        async with trio.open_nursery() as nursery:
            for player in self.players:
                await nursery.start(player.play, server.url)
            yield
            nursery.cancel_scope.cancel()

    async def until(self, condition):
        with trio.fail_after(PATIENCE_SECONDS):
            while not condition():
                self.news = trio.Event()
                await self.news.wait()

    async def play(self, words):
        """Return at the instant that so many more words have been heard."""
        goal = len(self.answered_in_seconds) + words
        await self.until(lambda: len(self.answered_in_seconds) >= goal)

    async def finish(self):
        """End every game, so that each is among the stored ones."""
        self.finishing = True
        await self.until(lambda: not any(player.in_game for player in self.players))

    def heard(self):
        """Return each chain that a connection heard, with its player's name."""
        chains = ((each.name, tuple(chain)) for each in self.players for chain in each.chains)
        return {(name, chain) for name, chain in chains if len(chain) > 1}


def unstored(heard, export):
    """Return those of the *heard* chains that begin no game of their player in *export*."""
    stored = set()
    for game in json.loads(export)["games"]:
        result = game["result"]
        chain = (result["opening"], *(move["word"] for move in result["words"]))
        for player, length in itertools.product(result["players"], range(len(chain))):
            stored.add((player["name"], chain[: length + 1]))
    return heard - stored


class Player:
    def __init__(self, crowd, name, owner=None, *, bot=False):
        self.name = name
        self.token = self.code = ""
        self.chains = []
        self.in_game = False
        self._crowd, self._owner, self._bot = crowd, owner, bot
        self._sent_at = None

    async def play(self, url, task_status):
        """Play until cancelled, or until the server has gone."""
        async with connect(url) as client:
            self.in_game, self._sent_at = False, None
            await client.hello(self.name, self.token)
            self.token = client.token
            await client.ping()
            while not isinstance(message := await client.receive(), pb.Pong):
                self._hear(message)
            task_status.started()
            with contextlib.suppress(ClosedError):
                while True:
                    with trio.move_on_after(PAUSE_SECONDS * random.uniform(1, 1.2)):
                        self._hear(await client.receive())
                        continue
                    if await self._act(client):
                        self._hear(await client.receive())

    def _hear(self, message):
        match message:
            case pb.RoomState():
                self.code = message.room_code
            case pb.GameStarted():
                self.in_game = True
                self.chains.append([message.opening_word])
            case pb.TurnUpdate() if message.played.word:
                self.chains[-1].append(message.played.word)
                if message.played.by_me and self._sent_at:
                    self._crowd.answered_in_seconds.append(time.perf_counter() - self._sent_at)
            case pb.GameOver():
                self.in_game = False
        self._crowd.news.set()

    async def _act(self, client):
        """Return whether there was anything to ask for."""
        if request := self._move(client.turn) if self.in_game else self._next_game(client.room):
            self._sent_at = time.perf_counter()
            await client.request(request)
        return request is not None

    def _move(self, turn):
        chain = self.chains[-1]
        if not turn.my_turn:
            return None
        if len(chain) > WORDS_PER_GAME or self._crowd.finishing:
            return pb.Resign()
        # At random, so that a lost word is not simply played again.
        last = chain[-1].split()[-1]
        words = {f"{last} {other}" for other in SYLLABLES if other != last}
        return pb.SubmitWord(word=random.choice([*words - {*chain}]), turn_seq=turn.turn_seq)

    def _next_game(self, room):
        if self._crowd.finishing:
            return None
        if self._bot:
            return pb.StartBotGame(difficulty=pb.DIFFICULTY_EASY)
        if not self._owner:
            return pb.StartGame() if room.can_start else None if room.room_code else pb.CreateRoom()
        if not room.room_code:
            return pb.JoinRoom(room_code=self._owner.code) if self._owner.code else None
        ready = any(seat.is_me and seat.ready for seat in room.players)
        return None if ready else pb.SetReady(ready=True)
