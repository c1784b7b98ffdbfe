"""The default command: serve until told to stop."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import trio

from noitu_trio import settings as parse
from noitu_trio.cli import options
from noitu_trio.cli.options import Command, setting
from noitu_trio.cli.serving import Serving
from noitu_trio.rooms.wordbook import Wordbook
from noitu_trio.settings import Settings
from noitu_trio.storage.backend import StoreError
from noitu_trio.transport.sockets import TcpListener

DEFAULT_ADDRESS = ("127.0.0.1", 8080)

_OPTIONS = (
    setting("addr", "address", "host:port", parse.parse_address,
            "Where to listen; :8080 is every interface.  [default: 127.0.0.1:8080]"),
    setting("turn-limit", "turn_limit_ms", "duration", parse.parse_turn_limit,
            "The time for one turn.  [default: 30s]"),
    setting("grace", "grace_ms", "duration", parse.parse_wait,
            "How long a dropped player keeps their seat.  [default: 30s]"),
    options.dictionary,
    options.data_dir,
    setting("allowed-origins", "allowed_origins", "hosts", parse.parse_origins,
            "Other sites whose pages may connect, with commas between; globs work."),
    setting("trusted-proxies", "trusted_proxies", "networks", parse.parse_networks,
            "Whose X-Forwarded-For counts.  [default: 127.0.0.1,::1]"),
    setting("max-rooms", "max_rooms", "count", parse.parse_cap, "[default: 10000]"),
    setting("max-connections", "max_connections", "count", parse.parse_cap, "[default: 20000]"),
    setting("max-connections-per-ip", "max_connections_per_ip", "count", parse.parse_count,
            "0 is no limit.  [default: 500]"),
    setting("max-store", "max_store_bytes", "size", parse.parse_size,
            "Past this, no new game starts.  [default: 10GB]"),
    setting("drain-timeout", "drain_timeout_ms", "duration", parse.parse_wait,
            "How long a stop waits for running games.  [default: 0s]"),
    setting("web-dir", "web_dir", "folder", parse.parse_web_dir,
            "Another built client to serve in place of ours."),
    setting("metrics-addr", "metrics_address", "host:port", parse.parse_address,
            "Where to serve Prometheus metrics.  [default: nowhere]"),
    setting("log-format", "log_format", "text|json", parse.parse_log_format, "[default: text]"),
    options.cluster_url,
    options.cluster_durable,
)  # fmt: skip


def serving_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def serve(
    address: tuple[str, int] = DEFAULT_ADDRESS,
    word_file: Path | None = None,
    data_dir: Path | None = None,
    metrics_address: tuple[str, int] | None = None,
    cluster_url: str | None = None,
    durable: bool = False,
    **choices: Any,  # noqa: ANN401 (from click)
) -> None:
    asked = Settings(data_dir=options.data_folder(data_dir), **choices)
    wordbook, metrics = Wordbook.of(options.read_words(word_file)), None
    with contextlib.ExitStack() as stack:
        with _listening("addr", *address):
            listener = stack.enter_context(contextlib.closing(TcpListener(*address)))
        if metrics_address:
            from noitu_trio.metrics import Metrics

            metrics = Metrics()
            with _listening("metrics-addr", *metrics_address):
                stack.enter_context(metrics.served(*metrics_address))
        serving = Serving(asked, wordbook, listener, address[0], metrics, cluster_url, durable)
        try:
            trio.run(serving.until_signal)
        except* StoreError as group:
            raise _first(group) from None


@contextlib.contextmanager
def _listening(flag: str, host: str, port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise click.ClickException(
            f"{options.named(flag)}: cannot listen on {host}:{port}: {reason.lower()}"
        ) from None


def _first(error: BaseException) -> BaseException:
    return _first(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
