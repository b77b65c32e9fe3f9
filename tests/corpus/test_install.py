import hashlib
import io
import os
import shutil
import subprocess
import tarfile
import threading
import time
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from helpers import ROBO, posix_only, small_corpus, snapshot, write

from robo_cli.corpus import archives
from robo_cli.corpus.catalog import DEMO, home, read_corpus
from robo_cli.corpus.install import install
from robo_cli.corpus.layouts import published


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
    monkeypatch.setattr(published, "RPM2_URL", f"{server}/Corpus_RPM2.tar.gz")
    assert "test 15" in robo("corpus", "add", "rpm2").stdout
    assert robo("evaluate", "--split=dev").stdout.startswith("rpm2, split dev")
    assert "rpm2" in robo("corpus", "list").stdout


def test_a_failed_download_installs_nothing(robo, server, monkeypatch):
    monkeypatch.setattr(published, "RPM2_URL", f"{server}/rpm2.tar.gz")
    assert "(404)" in robo.error("corpus", "add", "rpm2")
    write("rpm2.tar.gz", "something else")
    assert "wrong checksum" in robo.error("corpus", "add", "rpm2")
    assert "wrong checksum" in robo.error("corpus", "add", "rpm2", "rpm2.tar.gz")
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 5)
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


@posix_only("modes of files")
@pytest.mark.parametrize("source", ["c", "c.tar"])
@pytest.mark.parametrize("private", ["c/a/doc.txt", "whole"])
def test_a_copy_is_no_more_open_than_its_source(robo, source, private):
    write("c/a/doc.txt", "One.")
    write("c/a/references/r.txt", "Two.")
    if private != "whole":
        Path(private).chmod(0o600)
    shutil.make_archive("c", "tar", ".", "c")
    if private == "whole":
        Path(source).chmod(0o700)
    robo("corpus", "add", "mine", source)
    [copy] = home().rglob("doc.txt")
    way_there = [copy, *(folder for folder in copy.parents if home() in folder.parents)]
    assert any(path.stat().st_mode & 0o077 == 0 for path in way_there)


@pytest.mark.parametrize("step", ["copy", "swap"])
def test_an_interrupted_replacement_keeps_the_old_corpus(robo, monkeypatch, step):
    robo("corpus", "add", "mine", small_corpus("a.jsonl", 2))
    before, rename = snapshot(home()), Path.rename

    def stop(*arguments):
        raise SystemExit(1)

    if step == "copy":
        monkeypatch.setattr(shutil, "copyfileobj", stop)
    else:
        monkeypatch.setattr(
            Path, "rename", lambda a, b: stop() if a.name == "new" else rename(a, b)
        )
    with pytest.raises(SystemExit):
        install("mine", str(DEMO), force=True)
    assert snapshot(home()) == before and len(list(home().iterdir())) == 1


def test_a_cluster_at_the_top_of_an_archive_takes_its_name():
    archive = shutil.make_archive("flood", "zip", DEMO / "crue")
    assert [cluster.id for cluster in read_corpus(archive)] == ["flood"]


@posix_only("SIGTERM: terminate() ends a process at once")
def test_an_unpacked_archive_goes_on_sigterm(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    write(
        "slow.py",
        "import time\ndef wait(documents, words):\n    open('begun', 'w')\n    time.sleep(60)",
    )
    archive = shutil.make_archive("demo", "gztar", DEMO)
    command = [*ROBO, "evaluate", "--corpus", archive, "--method", "slow:wait"]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)}) as process:
        while process.poll() is None and not Path("begun").exists():
            time.sleep(0.05)
        assert list(scratch.glob("robo-*"))
        process.terminate()
    assert not list(scratch.iterdir())
