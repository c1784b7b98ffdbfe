import contextlib
import json
import re
from http.client import HTTPConnection

import pytest
import trio
from trio_websocket import ConnectionRejected

from noitu_trio.client import connect
from noitu_trio.wire import game_pb2 as pb
from tests.hosting.conftest import documented
from tests.launch import PATIENCE_SECONDS, command
from tests.load.parties import play, seated


async def test_a_game_is_played_to_its_end_over_wss_and_can_be_replayed(site):
    with site.serve():
        async with contextlib.AsyncExitStack() as sockets:
            party = await seated(lambda: sockets.enter_async_context(site.connect()))
            word = await play(party, 5)
            replay_id = (await party.rematch()).replay_id
        assert word.spelling in site.fetch("GET", f"/api/games/{replay_id}").body.decode()


def test_the_page_is_public_and_the_nudge_is_not(site):
    with site.serve():
        page = site.fetch("GET", "/")
        assert page.status == 200
        assert f"wss://{site.host}" in page.headers["content-security-policy"]
        assert [site.fetch("POST", path).status for path in ("/nudge", "/%6eudge")] == [404, 404]


def test_plain_http_is_sent_to_https(site):
    with contextlib.closing(HTTPConnection("localhost", site.plain_port)) as http:
        http.request("GET", "/replay/abc")
        with http.getresponse() as response:
            assert response.headers["location"] == "https://localhost/replay/abc"


async def test_another_sites_page_is_refused(site):
    with site.serve(), pytest.raises(ConnectionRejected) as refusal:
        async with site.connect(Origin="https://elsewhere.example"):
            pass
    assert refusal.value.status_code == 403


async def test_limits_go_by_the_clients_own_address_whatever_it_claims(site):
    with site.serve(max_connections_per_ip=1):
        async with site.connect("127.0.0.2"), site.connect("127.0.0.3"):
            with pytest.raises(ConnectionRejected) as refusal:
                async with site.connect("127.0.0.2", **{"X-Forwarded-For": "192.0.2.1"}):
                    pass
    assert refusal.value.status_code == 503


@pytest.mark.parametrize("stop", ["terminate", "kill"])
async def test_a_restart_ends_no_game(site, stop):
    async with contextlib.AsyncExitStack() as sockets:

        def dial():
            return sockets.enter_async_context(site.connect())

        with site.serve() as server:
            party = await seated(dial)
            await play(party, 3)
            before = party.room_code, len(party.chain)
            getattr(server.process, stop)()
            await trio.to_thread.run_sync(server.process.wait, PATIENCE_SECONDS)
        with site.serve():
            await party.resume(dial)
            assert (party.room_code, len(party.chain)) == before
            await play(party, 2)


async def test_a_quiet_socket_outlasts_the_proxys_timeout(site):
    [timeout] = re.findall(r"proxy_read_timeout (\d+)s", documented("nginx.conf", {}))
    with site.serve():
        async with site.connect() as client:
            await client.hello("An")
            await trio.sleep(int(timeout) + 3)  # nginx has no clock but the real one.
            await client.ping(7)
            assert (await client.expect(pb.Pong)).client_time_ms == 7


def test_the_load_command_plays_through_it(site, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(site.authority_file))
    options = f"--url wss://{site.host}/ws --players 4 --pace 250ms --duration 1s --json"
    with site.serve():
        report = json.loads(command("load", *options.split(), cwd=site.folder).stdout)
    assert (report["due_to_told_ms"]["count"], report["errors"]) == (8, {})


async def test_the_client_refuses_a_certificate_that_it_does_not_trust(site):
    with pytest.raises(OSError, match="certificate verify failed"):
        async with connect(f"wss://{site.host}/ws"):
            pass
