"""The project's checks and generators. See docs/development.md."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.sessions = ["lint", "types", "tests"]

ROOT = Path(__file__).resolve().parent
SHARED = ROOT.parent / "shared"
CONSTRAINTS = ROOT / ".ci/constraints.txt"
PYPROJECT = nox.project.load_toml(ROOT / "pyproject.toml")


@nox.session
def tests(session: nox.Session) -> None:
    """Run the tests against the built wheel."""
    _install(session, ".[test]")
    _pytest(session, *session.posargs)


@nox.session
def lint(session: nox.Session) -> None:
    """Check style, formatting, the layers and the schema."""
    _install(session, *_group("lint"))
    session.run("ruff", "check")
    session.run("ruff", "format", "--diff")
    session.run("lint-imports")
    session.run("buf", "lint", "proto")
    session.run("buf", "format", "--diff", "--exit-code", "proto")


@nox.session
def types(session: nox.Session) -> None:
    """Check types."""
    _install(session, *PYPROJECT["project"]["dependencies"], *_group("types"))
    session.run("mypy")


@nox.session
def proto(session: nox.Session) -> None:
    """Regenerate the message types; with --check, fail if they were stale or the schema breaks."""
    _install(session, *_group("proto"))
    with _rewriting(session, "noitu_trio/wire"):
        # Mapping the schema's folder onto the package gives the generated module its true name.
        protoc = "python -m grpc_tools.protoc -Inoitu_trio/wire=proto/noitu/v1"
        session.run(*protoc.split(), "--python_out=.", "--mypy_out=.", "noitu_trio/wire/game.proto")
    if "--check" in session.posargs:
        session.run("buf", "breaking", "proto", "--against", "proto/released.binpb")
        if contract := _shared(session, "contract/game.proto"):
            baseline = Path(session.create_tmp())
            (baseline / "noitu/v1").mkdir(parents=True, exist_ok=True)
            shutil.copyfile(contract, baseline / "noitu/v1/game.proto")
            session.run("buf", "breaking", "proto", "--against", baseline)


@nox.session
def dictionary(session: nox.Session) -> None:
    """Rebuild the word list from its pinned sources; with --check, only compare."""
    _install(session, "pip", "--editable", ".")
    session.run("python", "dictionary/build.py", *session.posargs)


@nox.session
def web(session: nox.Session) -> None:
    """Generate, check and build the browser client; with --check, fail if it was stale."""
    with _rewriting(session, "noitu_trio/web"), session.chdir("noitu_trio/web"):
        for command in ("ci", "run generate", "run check", "run build"):
            session.run("npm", *command.split(), external=True)


@nox.session
def browser(session: nox.Session) -> None:
    """Play the built wheel's client in the Chromium on PATH."""
    _install(session, ".[test]", *_group("browser"))
    if not (ROOT / "noitu_trio/web/node_modules").exists():  # For the accessibility check.
        session.run("npm", "ci", "--prefix", "noitu_trio/web", external=True)
    _pytest(session, "tests/browser", *session.posargs)


@nox.session
def hosting(session: nox.Session) -> None:
    """Play through the documented nginx file, with the nginx on PATH."""
    _install(session, ".[test]", *_group("hosting"))
    _pytest(session, "tests/hosting", *session.posargs)


@nox.session
def redis(session: nox.Session) -> None:
    """Test a cluster on the redis-server on PATH, with the conformance suite if that is there."""
    _install(session, ".[test]", *_group("hosting"))
    _pytest(session, "tests/redis", *session.posargs)
    if not session.posargs and (suite := _shared(session, "conformance/run")):
        session.run("python", "-m", "tests.redis.conformance", suite)


@nox.session
def install(session: nox.Session) -> None:
    """Play a bot game outside the checkout, installed from a wheel and from HEAD's git URL."""
    _install(session, *_group("package"))
    with tempfile.TemporaryDirectory() as outside:
        session.run("python", "-m", "build", "--outdir", outside, silent=True)
        [wheel] = Path(outside).glob("*.whl")
        for folder in ("tests", "docs"):
            shutil.copytree(folder, Path(outside, folder))
        shutil.copy("pyproject.toml", outside)
        with session.chdir(outside):
            for url in (wheel.as_uri(), f"git+{ROOT.as_uri()}"):
                session.run("python", "-m", "venv", "--clear", "venv")
                python = Path(outside, "venv/bin/python")
                pip = ["-m", "pip", "install", "--quiet", "--constraint", str(CONSTRAINTS)]
                test_tools = PYPROJECT["project"]["optional-dependencies"]["test"]
                session.run(python, *pip, url, *test_tools, external=True)
                session.run(python, "-m", "pytest", "tests/test_install.py", external=True)


@nox.session
def conformance(session: nox.Session) -> None:
    """Run the protocol's conformance suite, if it lies beside the checkout."""
    if not (suite := _shared(session, "conformance/run")):
        session.skip("no conformance suite")
    _install(session, ".")
    session.run(suite, "python", *session.posargs, external=True)


@nox.session
def simulate(session: nox.Session) -> None:
    """Simulate 2,000 seeds of a server and of a cluster. Further options go to the command."""
    _install(session, ".")
    command = f"python -m noitu_trio simulate --runs 2000 --jobs {os.cpu_count()}"
    for nodes in "13":
        session.run(*command.split(), "--nodes", nodes, *session.posargs)


@nox.session
def bench(session: nox.Session) -> None:
    """Run the named benchmarks of tests/bench, or all but the soak and then a comparison."""
    _install(session, ".[test]")
    every = sorted(path.stem for path in Path("tests/bench").glob("[!_]*.py"))
    for name in session.posargs or [name for name in every if name != "soak"]:
        session.run("python", "-m", f"tests.bench.{name}")
    if not session.posargs and (comparison := _shared(session, "bench/run")):
        for seats in "234":
            session.run(comparison, "python", "--seats", seats, external=True)
        # Fewer rooms fit in memory that was freed after the start, and seem to take none.
        session.run(comparison, "python", "--rooms", "2000", external=True)


@nox.session
def constraints(session: nox.Session) -> None:
    """Pin whatever is not pinned yet; with --upgrade, move every pin."""
    session.install("uv")
    groups = [f"--group={name}" for name in PYPROJECT["dependency-groups"]]
    command = "uv pip compile pyproject.toml --all-extras --universal --no-header --no-annotate -q"
    session.run(*command.split(), *groups, "--output-file", CONSTRAINTS, *session.posargs)


def _group(name: str) -> tuple[str, ...]:
    return nox.project.dependency_groups(PYPROJECT, name)


def _install(session: nox.Session, *requirements: str) -> None:
    session.install("--constraint", str(CONSTRAINTS), *requirements)


def _pytest(session: nox.Session, *args: str) -> None:
    # Together these put the installed package ahead of the checkout on the import path.
    session.run("pytest", "--import-mode=append", *args, env={"PYTHONSAFEPATH": "1"})


def _shared(session: nox.Session, name: str) -> Path | None:
    if (SHARED / name).exists():
        return SHARED / name
    session.warn(f"Skipping ../shared/{name}, which is absent.")
    return None


@contextmanager
def _rewriting(session: nox.Session, folder: str) -> Iterator[None]:
    """With --check, fail if the block changes a file of *folder* that git does not ignore."""

    def read() -> set[tuple[str, bytes]]:
        command = "git ls-files --cached --others --exclude-standard"
        listing = session.run(*command.split(), folder, external=True, silent=True, log=False)
        paths = map(Path, str(listing).splitlines())
        return {(str(path), path.read_bytes()) for path in paths if path.exists()}

    before = read()
    yield
    if "--check" in session.posargs and (stale := {name for name, _ in before ^ read()}):
        session.error(f"Stale, and now rewritten: {', '.join(sorted(stale))}")
