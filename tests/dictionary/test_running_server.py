"""From a player's report to the next game, with the real server and commands."""

import trio

from noitu_trio.client import connect
from noitu_trio.wire import game_pb2 as pb
from tests.dictionary.files import row
from tests.launch import command, launch

WORDS = "#@order commonness\nhọc sinh\nsinh viên\n"  # Only the first can open a game.


async def open_a_game(client):
    await client.hello("An")
    await client.start_bot_game(pb.DIFFICULTY_EASY)
    assert (await client.skip_to(pb.GameStarted)).opening_word == "học sinh"


async def test_a_change_reaches_the_next_game_and_spares_a_running_one(tmp_path):
    (tmp_path / "words.txt").write_text(WORDS, "utf-8")
    (tmp_path / "rows.jsonl").write_text(row("sinh tố", "Nước quả xay."), "utf-8")
    settings = {"dictionary": tmp_path / "words.txt"}

    async def dictionary(*args):
        result = await trio.to_thread.run_sync(
            lambda: command("dictionary", *args, cwd=tmp_path, **settings)
        )
        assert result.returncode == 0, result.stderr
        return result.stdout

    with launch(tmp_path, turn_limit="10m", **settings) as server:
        async with connect(server.url) as early, connect(server.url) as late:
            await open_a_game(early)
            await early.report_word("sinh nhật")
            await early.skip_to(pb.WordReported)
            assert "missing  sinh nhật" in await dictionary("reports")
            await dictionary("approve", "sinh nhật")
            await dictionary("import", "rows.jsonl")
            await dictionary("remove", "sinh viên")

            await early.submit_word("sinh nhật")
            await early.skip_to(pb.MoveRejected)
            await early.submit_word("sinh viên")
            assert (await early.skip_to(pb.TurnUpdate)).played.word == "sinh viên"

            await open_a_game(late)
            for typed, suggestion in (("sinh vieen", ""), ("sinh nhaatj", "sinh nhật")):
                await late.submit_word(typed)
                assert (await late.skip_to(pb.MoveRejected)).suggestion == suggestion
            await late.submit_word("sinh tố")
            (sense,) = (await late.skip_to(pb.TurnUpdate)).played.meanings
            assert (sense.gloss, sense.source) == ("Nước quả xay.", "Wiktionary, CC BY-SA 4.0")
