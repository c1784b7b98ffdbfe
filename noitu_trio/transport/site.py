"""What the port serves over plain HTTP: health checks, replays and a browser client."""

import functools
import gzip
import hashlib
import re
from pathlib import Path

import attrs
import structlog
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from noitu_trio import __version__
from noitu_trio.rooms.hub import Hub
from noitu_trio.storage.backend import StoreError
from noitu_trio.transport.api import GamesApi

BUNDLE = Path(__file__).parent.parent / "web" / "dist"
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'{sockets}; manifest-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'"
)
_NO_STORE = {"cache-control": "no-store"}

log = structlog.get_logger()


def make_site(hub: Hub, web_dir: Path | None) -> Starlette:
    async def healthz(_: Request) -> Response:
        return PlainTextResponse("ok", headers=_NO_STORE)

    async def readyz(_: Request) -> Response:
        failure = (hub.writer.failure or "").replace(hub.backend.name, "it")  # Anyone may ask.
        trouble = "draining" if hub.draining else failure and f"cannot write the store: {failure}"
        return PlainTextResponse(trouble or "ready", 503 if trouble else 200, _NO_STORE)

    async def version(_: Request) -> Response:
        return PlainTextResponse(__version__, headers=_NO_STORE)

    async def nudge(_: Request) -> Response:
        """Anyone may ask, since it says only to look at the store, which they cannot change."""
        await hub.refresh()
        return Response(status_code=204)

    async def store_failed(_: Request, error: Exception) -> Response:
        log.error("a read from the store failed", reason=str(error))
        return PlainTextResponse("The store cannot be read.", 503, _NO_STORE)

    routes: list[BaseRoute] = [
        *GamesApi(hub).routes,
        Route("/nudge", nudge, methods=["POST"]),
        Route("/healthz", healthz),
        Route("/readyz", readyz),
        Route("/version", version),
        Mount("/", _OtherClient(directory=web_dir)) if web_dir else Route("/{path:path}", _bundled),
    ]
    return Starlette(routes=routes, exception_handlers={StoreError: store_failed})


class _OtherClient(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        try:
            return await super().get_response(path, scope)
        except (HTTPException, OSError, ValueError):  # No such file, or no possible name for one.
            return await super().get_response("index.html", scope)


@attrs.frozen
class _File:
    body: bytes
    gzipped: bytes
    headers: dict[str, str]
    media_type: str | None


@functools.cache
def _bundle() -> dict[str, _File]:
    files = {}
    for path in filter(Path.is_file, BUNDLE.rglob("*")):
        name, body = path.relative_to(BUNDLE).as_posix(), path.read_bytes()
        hashed = name.startswith("assets/")
        headers = {
            "cache-control": "public, max-age=31536000, immutable" if hashed else "no-cache",
            "etag": f'W/"{hashlib.sha256(body).hexdigest()[:20]}"',
            "vary": "accept-encoding",
            "x-content-type-options": "nosniff",
            "referrer-policy": "no-referrer",
        }
        files[name] = _File(body, gzip.compress(body, 6), headers, _MEDIA_TYPES.get(path.suffix))
    return files


async def _bundled(request: Request) -> Response:
    name = request.path_params["path"]
    if name.startswith("assets/") and name not in _bundle():
        raise HTTPException(404)
    file = _bundle().get(name) or _bundle()["index.html"]
    # Older Safari does not count a page's own sockets as 'self'.
    host = request.headers.get("host", "")
    sockets = f" ws://{host} wss://{host}" if re.fullmatch(r"[A-Za-z0-9.:-]+", host) else ""
    headers = file.headers | {"content-security-policy": _POLICY.format(sockets=sockets)}
    if file.headers["etag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(file.gzipped, 200, headers | {"content-encoding": "gzip"}, file.media_type)
    return Response(file.body, 200, headers, file.media_type)
