"""Pointing a server, or a command, at a Redis."""

import json

import pytest
import trustme

from noitu_trio.client import connect
from noitu_trio.wire import game_pb2 as pb
from tests.bench._stores import add_finished_games
from tests.launch import command, launch, only_error
from tests.operating.crowd import Crowd, in_thread, unstored, write_words
from tests.redis.process import free_port, running_redis
from tests.storage.fixture import unpack

PASSWORD = "mật/khẩu@1"
ESCAPED = "m%E1%BA%ADt%2Fkh%E1%BA%A9u%401"


def serve(folder, url, **settings):
    return command(cwd=folder, cluster_url=url, addr=f"127.0.0.1:{free_port()}", **settings)


@pytest.mark.parametrize(
    ("option", "fix"),
    [
        (("--appendonly", "no"), "--appendonly yes"),
        (("--maxmemory-policy", "allkeys-lru"), "--maxmemory-policy noeviction"),
    ],
)
def test_a_redis_that_would_lose_data_is_refused_with_the_fix(tmp_path, option, fix):
    with running_redis(tmp_path, *option) as redis:
        assert fix in only_error(serve(tmp_path, redis.url))


def test_a_redis_past_its_memory_refuses_a_node_but_can_be_pruned(tmp_path, redis):
    add_finished_games(tmp_path, 3)
    assert command("migrate", cwd=tmp_path, cluster_url=redis.url).returncode == 0
    redis.ask("config", "set", "maxmemory", "100kb")

    assert "games prune" in only_error(serve(tmp_path, redis.url))
    pruned = command("games", "prune", "--older-than", "0", cwd=tmp_path, cluster_url=redis.url)
    assert "3 deleted" in pruned.stdout


def test_a_host_may_vouch_for_its_durability(tmp_path):
    with (
        running_redis(tmp_path, "--appendonly", "no") as redis,
        launch(tmp_path, cluster_url=redis.url, cluster_durable="yes") as node,
    ):
        assert node.get("/readyz").status == 200


def test_an_absent_redis_or_a_newer_format_stops_the_start_with_one_line(tmp_path, redis):
    redis.ask("set", "noitu:format", 99)
    assert "upgrade" in only_error(serve(tmp_path, redis.url))
    redis.kill()
    assert redis.url in only_error(serve(tmp_path, redis.url))


async def test_a_password_and_tls_work_and_the_password_is_never_shown(tmp_path):
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(ca := tmp_path / "ca.pem")
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(
        pem := tmp_path / "redis.pem"
    )
    tls = ("--tls-port", port, "--tls-cert-file", pem, "--tls-key-file", pem)
    url = f"rediss://:{ESCAPED}@localhost:{port}"
    with running_redis(tmp_path, *tls, "--tls-auth-clients", "no", "--requirepass", PASSWORD):
        with launch(tmp_path, cluster_url=f"{url}?ssl_ca_certs={ca}") as node:
            async with connect(node.url) as client:
                await client.hello()
                await client.start_bot_game()
                await client.expect(pb.GameStarted)
        untrusted = only_error(serve(tmp_path, url))
        by_address = url.replace("localhost", "127.0.0.1")
        misnamed = only_error(serve(tmp_path, f"{by_address}?ssl_ca_certs={ca}"))
        wrong = only_error(serve(tmp_path, f"{url.replace('401', '402')}?ssl_ca_certs={ca}"))
        unescaped = only_error(serve(tmp_path, url.replace(ESCAPED, PASSWORD)))

    assert "certificate" in untrusted
    assert "mismatch" in misnamed
    assert "password" in wrong
    for text in (node.log.read_text("utf-8"), untrusted, wrong, unescaped):
        assert "khẩu" not in text
        assert "kh%E1" not in text


def test_a_folder_goes_into_a_cluster_and_comes_back_by_backup(tmp_path, redis):
    unpack(tmp_path)

    def shown(**settings):
        listings = (("games", "export"), ("rooms", "list"), ("dictionary", "reports"))
        return [command(*each, cwd=tmp_path, **settings).stdout for each in listings]

    assert "copied and checked" in command("migrate", cwd=tmp_path, cluster_url=redis.url).stdout
    assert "holds data" in only_error(command("migrate", cwd=tmp_path, cluster_url=redis.url))
    assert command("backup", "back", cwd=tmp_path, cluster_url=redis.url).returncode == 0

    assert json.loads(shown()[0])["games"]
    assert shown(cluster_url=redis.url) == shown() == shown(data_dir=tmp_path / "back")
    with launch(tmp_path, cluster_url=redis.url) as node:
        assert "restored_rooms=0" not in node.log.read_text("utf-8")


async def test_operators_commands_reach_running_nodes(tmp_path, redis):
    settings = {"cluster_url": redis.url, "dictionary": write_words(tmp_path)}
    (tmp_path / "more.txt").write_text("từ mới\n", "utf-8")
    crowd = Crowd(pairs=1)

    async def run(*args):
        return await in_thread(*args, cwd=tmp_path, **settings)

    with launch(tmp_path, **settings) as node:
        async with crowd.playing(node):
            await crowd.play(words=3)
            await crowd.finish()
            await run("dictionary", "import", "more.txt")
            await run("dictionary", "approve", "từ lạ")
            await run("rooms", "close", crowd.players[0].code)
            assert await run("rooms", "list") == ""
    assert node.log.read_text("utf-8").count("the dictionary has changed") == 2
    assert unstored(crowd.heard(), await run("games", "export")) == set()
    await run("games", "prune", "--older-than", "1ms")
    assert json.loads(await run("games", "export"))["games"] == []
