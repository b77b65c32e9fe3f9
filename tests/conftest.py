import os
import shutil
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from helpers import DATA
from hypothesis import settings

from robo_cli.commands import main
from robo_cli.corpus.catalog import home

RPM2_PLACES = DATA / "rpm2", home() / "rpm2"  # The tests themselves each get an empty home.

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

MARKS_OF_FIXTURES = {"data": "slow", "browser": "slow", "extra": "network"}


def pytest_itemcollected(item):
    for fixture in MARKS_OF_FIXTURES.keys() & item.fixturenames:
        item.add_marker(MARKS_OF_FIXTURES[fixture])


@pytest.fixture(autouse=True)
def isolated(tmp_path, tmp_path_factory, monkeypatch):
    """No test sees the user's corpora, or writes into the checkout."""
    monkeypatch.setenv("ROBO_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.delenv("ROBO_CORPUS", raising=False)
    monkeypatch.setattr(sys, "path", sys.path.copy())  # Loading a user's module adds to it.
    monkeypatch.chdir(tmp_path)
    yield
    for name, module in list(sys.modules.items()):
        if str(tmp_path) in str(getattr(module, "__dict__", {}).get("__file__")):
            del sys.modules[name]


@pytest.fixture(scope="session")
def require():
    """What is missing skips a test on a developer's machine, and fails it in CI."""

    def check(present, what):
        if not present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is missing")
        return present

    return check


@pytest.fixture(scope="session")
def data(require):
    require(DATA.is_dir(), "the folder of real corpora ($ROBO_DATA)")
    return DATA


@pytest.fixture(scope="session")
def rpm2(require):
    """The paper's corpus, from $ROBO_DATA or from where `robo corpus add rpm2` put it."""
    found = next(filter(Path.exists, RPM2_PLACES), None)
    return require(found, "RPM2 (`robo corpus add rpm2`)")


@pytest.fixture(scope="module")
def browser(require):
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    for argument in (
        "--headless=new",
        "--no-sandbox",
        "--disable-background-networking",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
    ):
        options.add_argument(argument)
    service = webdriver.ChromeService(require(shutil.which("chromedriver"), "chromedriver"))
    with webdriver.Chrome(options, service) as driver:
        yield driver


class Robo:
    def __call__(self, *arguments, input=None):
        """Run a command that must succeed."""
        result = CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return result

    def status(self, *arguments):
        """Run a command, and return its result whatever its exit status."""
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)

    def error(self, *arguments, input=None):
        """Run a command that must fail cleanly, and return its message."""
        result = CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)
        assert result.exit_code != 0 and not result.stdout, result.stdout
        message = result.stderr[result.stderr.index("Error: ") :]
        assert len(message.splitlines()) <= 2
        return message


@pytest.fixture
def robo():
    return Robo()
