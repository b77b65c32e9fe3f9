"""Scoring in the processes that a training script makes."""

import multiprocessing
import threading
import time

import pytest
from helpers import posix_only

import robo_cli
from robo_cli import parallel
from robo_cli.text.numbering import chunk_numbering

pytestmark = [
    posix_only("fork"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]


def exit_status(target, *, daemon=False):
    child = multiprocessing.get_context("fork").Process(target=target, daemon=daemon)
    child.start()
    child.join(30)
    child.kill()
    return child.exitcode


def test_a_child_that_is_forked_while_a_thread_tokenizes():
    inside, forked = threading.Event(), threading.Event()

    def split(chunk):
        if chunk == "wait":
            inside.set()
            forked.wait()
        return [chunk]

    def tokenize():
        assert numbering.tokenize("a b") == ["a", "b"]

    numbering = chunk_numbering(split)
    thread = threading.Thread(target=numbering.tokenize, args=["wait"])
    thread.start()
    inside.wait()
    status = exit_status(tokenize)
    forked.set()
    thread.join()
    assert status == 0


def test_workers_in_a_daemonic_process(monkeypatch):
    def slow(summary, references, documents):
        time.sleep(0.03)
        return 1

    def score():
        assert robo_cli.score(list("abcdefgh"), metric=slow, workers=2).means()["system"].value == 1

    monkeypatch.setattr(parallel, "_MIN_SECONDS_LEFT", 0)
    assert exit_status(score, daemon=True) == 0
