"""Make the fixture of the present format, by playing on a real server and then killing it.

`format_N.sql` is the store, and `format_N.json` is what the players were told.
"""

import contextlib
import json
import sqlite3
import tempfile
from pathlib import Path

import trio

from noitu_trio.client import connect
from noitu_trio.storage.sqlite.database import FILE_NAME, FORMAT_VERSION
from noitu_trio.wire import game_pb2 as pb
from tests.launch import launch
from tests.operating.crowd import SYLLABLES, in_thread, write_words

PIN = "2468"
CHAT = "chào cả nhà"


class Script:
    def __init__(self, url, stack):
        self.told = {"games": [], "rooms": [], "pin": PIN, "chat": CHAT}
        self._url, self._stack = url, stack
        self._chain = []

    async def player(self, name):
        client = await self._stack.enter_async_context(connect(self._url))
        await client.hello(name, extended=True)
        return client

    async def begin(self, players):
        for player in players:
            self._chain = [(await player.skip_to(pb.GameStarted)).opening_word]

    async def rematch(self, owner, guest):
        await guest.set_ready()
        while not (await owner.skip_to(pb.RoomState)).can_start:
            pass
        await owner.start_game()
        await self.begin([owner, guest])

    async def hear_word(self, players):
        for player in players:
            while not (update := await player.skip_to(pb.TurnUpdate)).played.word:
                pass
        self._chain.append(update.played.word)

    async def play(self, players, words=1):
        for _ in range(words):
            actor = _actor(players)
            syllable = actor.turn.current_syllable
            unused = (each for each in SYLLABLES if each not in " ".join(self._chain).split())
            await trio.sleep(0.25)  # Within the rate limit.
            await actor.submit_word(f"{syllable} {next(unused)}")
            await self.hear_word(players)

    async def end(self, players):
        for player in players:
            over = await player.skip_to(pb.GameOver)
        standings = [[each.name, each.score, each.rank] for each in over.standings]
        self.told["games"].append(
            {"id": over.replay_id, "words": self._chain[1:], "standings": standings}
        )

    def leave_running(self, client, name, *, playing=True):
        chain = self._chain if playing else []
        room = {"code": client.room.room_code, "name": name, "token": client.token, "chain": chain}
        self.told["rooms"].append(room)

    async def house_rules(self, an):
        """A game with a voted word, one ended by agreement, and one left running."""
        binh = await self.player("Bình")
        both = [an, binh]
        await an.create_room()
        await binh.join_room((await an.skip_to(pb.RoomState)).room_code)
        await binh.skip_to(pb.RoomState)
        rules = {"lives": 2, "word_votes": True, "two_syllables_only": True}
        await an.request(pb.SetRoomOptions(public=True, turn_limit_ms=120_000, **rules))
        while not (await binh.skip_to(pb.RoomState)).options.public:
            pass
        await binh.send_chat(CHAT)
        await self.rematch(*both)
        await self.play(both, 3)
        actor = _actor(both)
        word = f"{actor.turn.current_syllable} {actor.turn.current_syllable}"
        await actor.request(pb.ProposeWord(word=word, turn_seq=actor.turn.turn_seq))
        await self.agree(binh if actor is an else an)
        await self.hear_word(both)
        await _actor(both).resign()
        await self.end(both)

        await self.rematch(*both)
        await self.play(both, 2)
        await an.request(pb.ProposeEnd())
        await self.agree(binh)
        await self.end(both)

        await self.rematch(*both)
        await self.play(both, 3)
        self.leave_running(an, "An")

    async def agree(self, voter):
        await voter.skip_to(pb.Vote)
        await voter.request(pb.CastVote(accept=True))

    async def against_the_bot(self, client, *, hinted=False):
        await client.start_bot_game(pb.DIFFICULTY_EASY)
        await self.begin([client])
        if hinted:
            await trio.sleep(client.turn.turn_limit_ms / 3000)
            await client.request(pb.RequestHint(turn_seq=client.turn.turn_seq))
            await client.submit_word((await client.skip_to(pb.Hint)).word)
            await self.hear_word([client])
        else:
            await self.play([client])
        await self.hear_word([client])

    async def on_one_device(self, host):
        rules = pb.HouseRules(turn_limit_ms=5_000, lives=2, no_killing_words=True)
        await host.request(pb.StartDeviceGame(names=["Em", "Giang", "Hà"], pin=PIN, rules=rules))
        await self.begin([host])
        await self.play([host], 2)

    async def run(self):
        an = await self.player("An")
        await an.request(pb.SaveProfile(name="An", colour=3, avatar=7))
        profile = await an.skip_to(pb.ProfileState)
        self.told["profile"] = {"id": profile.look.profile_id, "key": profile.key}
        await an.report_word("bún quậy")
        await self.against_the_bot(an, hinted=True)
        await an.resign()
        await self.end([an])

        host = await self.player("Chi")
        await self.on_one_device(host)
        await host.skip_to(pb.TurnUpdate)  # A life goes to the clock.
        await host.request(pb.HostAction(pin=PIN, skip_turn=host.turn.turn_seq))
        await host.request(pb.HostAction(pin=PIN, remove_player="p1"))
        await host.request(pb.HostAction(pin=PIN, end_game=True))
        await self.end([host])

        await self.house_rules(an)
        dung = await self.player("Dũng")
        await dung.create_room()
        await dung.skip_to(pb.RoomState)
        self.leave_running(dung, "Dũng", playing=False)
        khoa = await self.player("Khoa")
        await self.against_the_bot(khoa)
        self.leave_running(khoa, "Khoa")
        await self.on_one_device(host)
        self.leave_running(host, "Chi")


def _actor(players):
    return next(player for player in players if player.turn.my_turn)


async def play(folder):
    words = write_words(folder)
    await in_thread("dictionary", "approve", "bún bò", cwd=folder)
    with launch(folder, dictionary=words) as server, trio.fail_after(120):
        async with contextlib.AsyncExitStack() as stack:
            script = Script(server.url, stack)
            await script.run()
            server.process.kill()
    return script.told


def dump(path):
    with contextlib.closing(sqlite3.connect(path)) as db:
        for mark in ("application_id", "user_version"):
            yield f"PRAGMA {mark} = {db.execute(f'PRAGMA {mark}').fetchone()[0]};"
        yield from db.iterdump()


def main():
    stem = Path(__file__).with_name(f"format_{FORMAT_VERSION}")
    with tempfile.TemporaryDirectory() as folder:
        told = trio.run(play, Path(folder))
        lines = dump(Path(folder, "data", FILE_NAME))
        stem.with_suffix(".sql").write_text("".join(f"{line}\n" for line in lines), "utf-8")
    text = json.dumps(told, ensure_ascii=False, indent=1)
    stem.with_suffix(".json").write_text(f"{text}\n", "utf-8")


if __name__ == "__main__":
    main()
