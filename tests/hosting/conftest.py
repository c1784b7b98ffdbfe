"""The documented nginx file, with only its paths, names and ports changed, in front of a server."""

import contextlib
import ssl
import subprocess
import time
from http.client import HTTPSConnection
from pathlib import Path

import attrs
import pytest
import trio
import trustme

from noitu_trio.client import connect_over
from tests.launch import PATIENCE_SECONDS, launch
from tests.load.probes import free_ports

DOCS = Path(__file__).parents[2] / "docs"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def documented(name, replacements):
    text = (DOCS / name).read_text("utf-8")
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


@attrs.frozen
class Site:
    folder: Path
    plain_port: int
    port: int
    server_port: int

    @property
    def host(self):
        return f"localhost:{self.port}"

    @property
    def authority_file(self):
        return self.folder / "authority.pem"

    def serve(self, **settings):
        return launch(self.folder, addr=f"127.0.0.1:{self.server_port}", **settings)

    def fetch(self, method, path):
        with contextlib.closing(HTTPSConnection(self.host, context=self._tls())) as https:
            https.request(method, path)
            with https.getresponse() as response:
                response.body = response.read()
                return response

    @contextlib.asynccontextmanager
    async def connect(self, source="127.0.0.2", **headers):
        """Connect as the site's own page would, from an address that the server does not trust."""
        plain = await trio.open_tcp_stream("127.0.0.1", self.port, local_address=source)
        tls = trio.SSLStream(plain, self._tls(), server_hostname="localhost", https_compatible=True)
        headers = {"Origin": f"https://{self.host}", **headers}
        async with connect_over(tls, host=self.host, headers=headers) as client:
            yield client

    def _tls(self):
        return ssl.create_default_context(cafile=self.authority_file)


@pytest.fixture
def site(tmp_path):
    site, authority = Site(tmp_path, *free_ports(3)), trustme.CA()
    authority.cert_pem.write_to_path(site.authority_file)
    certificate = authority.issue_cert("localhost")
    certificate.cert_chain_pems[0].write_to_path(tmp_path / "fullchain.pem")
    certificate.private_key_pem.write_to_path(tmp_path / "privkey.pem")
    replacements = {
        "/etc/letsencrypt/live/noitu.example.org": tmp_path,
        "noitu.example.org": "localhost",
        "127.0.0.1:8080": f"127.0.0.1:{site.server_port}",
        "listen 80;": f"listen 127.0.0.1:{site.plain_port};",
        "listen 443 ": f"listen 127.0.0.1:{site.port} ",
        # More of loopback, since a machine may have no IPv6.
        "listen [::]:80;": f"listen 127.0.0.9:{site.plain_port};",
        "listen [::]:443 ": f"listen 127.0.0.9:{site.port} ",
    }
    (tmp_path / "noitu.conf").write_text(documented("nginx.conf", replacements), "utf-8")
    folders = "".join(f"{kind}_temp_path {kind};" for kind in TEMPORARY)
    (tmp_path / "main.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {folders} include noitu.conf; }}"
    )
    with subprocess.Popen(["nginx", "-e", "stderr", "-p", tmp_path, "-c", "main.conf"]) as nginx:
        try:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not (tmp_path / "nginx.pid").exists():  # Written once it listens.
                assert nginx.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.01)
            yield site
        finally:
            nginx.kill()
