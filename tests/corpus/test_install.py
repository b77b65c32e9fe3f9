import hashlib
import io
import shutil
import tarfile
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from helpers import small_corpus, snapshot, write

from robo_cli.corpus import archives
from robo_cli.corpus.catalog import DEMO, home
from robo_cli.corpus.layouts import rpm2


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Serves the working folder on loopback."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), partial(Quiet, directory=tmp_path)) as httpd:
        threading.Thread(target=httpd.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{httpd.server_port}"
        httpd.shutdown()


def test_rpm2_is_downloaded_and_becomes_the_default(robo, data, server, monkeypatch):
    shutil.copyfile(data / "Corpus_RPM2.tar.gz", "Corpus_RPM2.tar.gz")
    monkeypatch.setattr(rpm2, "URL", f"{server}/Corpus_RPM2.tar.gz")
    assert "test 15" in robo("corpus", "add", "rpm2").stdout
    assert robo("evaluate", "--split=dev").stdout.startswith("rpm2, split dev")
    assert "rpm2" in robo("corpus", "list").stdout


def test_a_failed_download_installs_nothing(robo, server, monkeypatch):
    monkeypatch.setattr(rpm2, "URL", f"{server}/rpm2.tar.gz")
    assert "(404)" in robo.error("corpus", "add", "rpm2")
    write("rpm2.tar.gz", "something else")
    assert "wrong checksum" in robo.error("corpus", "add", "rpm2")
    assert "wrong checksum" in robo.error("corpus", "add", "rpm2", "rpm2.tar.gz")
    monkeypatch.setattr(archives, "LARGEST_UNPACKED", 5)
    assert "over the limit" in robo.error("corpus", "add", "rpm2")
    assert not list(home().iterdir())


def test_adding_twice_works_and_replacing_takes_force(robo, server):
    checksum = hashlib.sha256(small_corpus("a.jsonl", 2).read_bytes()).hexdigest()
    robo("corpus", "add", "mine", f"{server}/a.jsonl", "--sha256", checksum)
    robo("corpus", "add", "Mine", "a.jsonl")
    before = snapshot(home())
    assert "--force" in robo.error("corpus", "add", "mine", DEMO)
    assert "not JSON" in robo.error("corpus", "add", "mine", write("b.jsonl", "{"), "--force")
    assert "cannot be named" in robo.error("corpus", "add", "../up", DEMO)
    assert snapshot(home()) == before
    assert "dev 1, test 4" in robo("corpus", "add", "mine", DEMO, "--force").stdout


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": "../escaped"}, "outside its folder"),
        ({"name": "/escaped"}, "outside its folder"),
        ({"type": tarfile.SYMTYPE, "linkname": ".."}, "a link"),
        ({"size": 10**10}, "over the limit"),
    ],
)
def test_hostile_tar_files(robo, fields, message):
    member = tarfile.TarInfo("file")
    for name, value in fields.items():
        setattr(member, name, value)
    assert message in robo.error(
        "corpus", "add", "bad", write("bad.tar", member.tobuf() + bytes(1024))
    )
    assert not snapshot(home().parent)


def test_hostile_and_damaged_zip_files(robo):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("..\\escaped", "text")
    assert "outside its folder" in robo.error(
        "evaluate", "--corpus", write("a.zip", content.getvalue())
    )
    packed = Path(shutil.make_archive("demo", "gztar", DEMO)).read_bytes()
    assert "damaged" in robo.error("evaluate", "--corpus", write("cut.tar.gz", packed[:3000]))
