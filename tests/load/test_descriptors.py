"""A server that can open no more files goes on with its games, and recovers by itself."""

import contextlib
import os
import socket
import sys
from http.client import HTTPConnection

import pytest
import trio

from tests.launch import PATIENCE_SECONDS, launch
from tests.load.parties import dialler, play, seated

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs prlimit")


@contextlib.asynccontextmanager
async def starved(server, spare=5, knocking=30):
    """Lower the server's limit under its feet, and use up what is left."""
    import resource  # noqa: PLC0415

    limit = len(os.listdir(f"/proc/{server.pid}/fd")) + spare  # noqa: PTH208
    resource.prlimit(server.pid, resource.RLIMIT_NOFILE, (limit, limit))
    host, port = server.address.split(":")
    with contextlib.ExitStack() as sockets:
        for _ in range(knocking):
            sockets.enter_context(socket.create_connection((host, port)))
        with trio.fail_after(PATIENCE_SECONDS):
            while "cannot accept" not in server.log.read_text("utf-8"):  # noqa: ASYNC110
                await trio.sleep(0.01)
        yield


async def test_games_go_on_and_are_stored_and_newcomers_get_in_afterwards(tmp_path):
    with launch(tmp_path) as server:
        async with contextlib.AsyncExitStack() as sockets:
            party = await seated(dialler(sockets, server.url))
            async with starved(server):
                await play(party, 3)
                replay_id = (await party.rematch()).replay_id
                await play(party, 1)
            await play(await seated(dialler(sockets, server.url)), 1)
        assert server.get(f"/api/games/{replay_id}").status == 200
        assert server.get("/readyz").status == 200
        assert "Traceback" not in server.log.read_text("utf-8")


async def test_a_first_page_load_in_the_shortage_does_not_spoil_later_ones(tmp_path):
    with launch(tmp_path) as server, contextlib.closing(HTTPConnection(server.address)) as http:
        http.request("GET", "/healthz")
        http.getresponse().read()
        async with starved(server):
            http.request("GET", "/")
            with http.getresponse() as response:
                response.read()
        assert b"<html" in server.get("/").body
