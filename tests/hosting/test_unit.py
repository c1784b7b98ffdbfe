import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from noitu_trio.settings import Settings
from tests.hosting.conftest import documented
from tests.launch import environment


def unit_values(key, replacements):
    return re.findall(rf"^{key}=(.*)", documented("noitu.service", replacements), re.MULTILINE)


def test_the_units_command_serves_from_its_folder_and_stops_cleanly(tmp_path):
    ours = {"/opt/noitu/bin/python": sys.executable, "/var/lib/noitu": tmp_path, ":8080": ":0"}
    [start] = unit_values("ExecStart", ours)
    env = environment() | dict(each.split("=", 1) for each in unit_values("Environment", ours))
    with subprocess.Popen(shlex.split(start), env=env, stderr=subprocess.PIPE, text=True) as server:
        first_line = server.stderr.readline()
        server.terminate()
        server.communicate()
    assert "serving on http://127.0.0.1:" in first_line
    assert os.fspath(tmp_path) in first_line
    assert server.returncode == 0


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="it needs systemd")
def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / "noitu.service"
    unit.write_text(documented(unit.name, {"/opt/noitu/bin/python": sys.executable}), "utf-8")
    result = subprocess.run(
        ["systemd-analyze", "verify", unit], capture_output=True, text=True, check=False
    )
    assert (result.returncode, result.stderr) == (0, "")


def test_the_unit_allows_enough_files_for_the_default_caps(tmp_path):
    [limit], defaults = unit_values("LimitNOFILE", {}), Settings(data_dir=tmp_path)
    assert int(limit) > 1.1 * (defaults.max_connections + defaults.max_http_sockets)
