import io
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import write, write_jsonl

import robo_cli
from robo_cli import RoboError
from robo_cli.corpus.catalog import open_corpus, read_corpus
from robo_cli.documents.model import Document
from robo_cli.inputs.documents import documents_from
from robo_cli.inputs.model import Cluster

ROWS = [
    {"id": "a", "documents": ["The river rose.", "It fell."], "references": ["A flood."]},
    {"id": "b", "documents": ["Trains stop."], "references": ["A strike.", "No trains."]},
]


def test_a_corpus_is_plain_data():
    clusters = read_corpus("demo")
    assert [cluster.id for cluster in clusters] == ["crue", "hopital", "tableau", "verrerie"]
    assert pickle.loads(pickle.dumps(clusters)) == clusters
    assert read_corpus("demo", split="update")[0].known


@pytest.mark.parametrize("container", [list, iter, pd.DataFrame])
def test_rows_in_memory_read_as_lines_of_a_file(container):
    clusters = read_corpus(container(ROWS))
    assert clusters == read_corpus(write_jsonl("c.jsonl", ROWS))
    assert clusters[0].texts == ROWS[0]["documents"]
    assert clusters[1].references == ("A strike.", "No trains.")


@pytest.mark.parametrize("container", [list, pd.DataFrame])
def test_clusters_come_back_as_they_were_given(container):
    known = (Document("old.txt", "It rained."),)
    clusters = [Cluster("x", (Document("a.txt", "One\nTwo", "lines"),), ("One",), known)]
    assert read_corpus(container(clusters)) == clusters


def test_arrays_empty_cells_and_splits_of_a_frame():
    rows = [ROWS[0] | {"split": "dev", "known": ["Rain."]}, ROWS[1] | {"split": "test"}]
    frame = pd.DataFrame(rows)
    frame["documents"] = frame["documents"].map(np.array)
    [cluster] = read_corpus(frame)
    assert (cluster.id, cluster.texts, cluster.known) == ("b", ["Trains stop."], ())


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["A text."], "the corpus, row 1 is of type str"),
        ([ROWS[0], {"documents": [3]}], "the corpus, row 2: expected text"),
        ([ROWS[0], ROWS[0]], "two clusters named a"),
        ([], "has no cluster"),
        (3, "not int"),
    ],
)
def test_bad_rows_are_named(rows, message):
    with pytest.raises(RoboError, match=message):
        read_corpus(rows)


def test_only_what_is_needed_is_required():
    corpus = open_corpus([Cluster("bare", ("The river rose.",))])
    assert next(corpus.clusters("all", needed=["sources"])).texts == ["The river rose."]
    with pytest.raises(RoboError, match="bare of given has no references"):
        next(corpus.clusters("all"))


def test_a_query_and_a_budget_come_back():
    clusters = [Cluster("x", (Document("1", "One"),), query="Why?", words=30)]
    clusters.append(Cluster("y", (Document("1", "Two"),)))
    assert read_corpus(clusters) == read_corpus(pd.DataFrame(clusters)) == clusters


@pytest.mark.parametrize(
    ("given", "names"),
    [
        ("The river rose.", ["1"]),
        (iter(["The river rose.", "yes/no"]), ["1", "2"]),
        (np.array(["The river rose.", "It is in report.pdf"]), ["1", "2"]),
        ({"a": "The river rose.", "b": "b.txt"}, ["a", "b"]),
        (pd.Series(["The river rose.", "It fell."], index=[901, 904]), ["901", "904"]),
    ],
)
def test_documents_keep_their_names(given, names):
    documents = documents_from(given)
    assert [document.name for document in documents] == names
    assert documents[0].text == "The river rose."


def test_paths_are_read():
    write("a/x.txt", "One.")
    write("b/x.txt", "Two.")
    documents = documents_from([Path("a"), Path("b"), "Three."])
    assert [d[:2] for d in documents] == [("a/x.txt", "One."), ("b/x.txt", "Two."), ("3", "Three.")]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (pd.DataFrame({"id": [1], "text": ["It rose."]}), "`column=` one of id, text"),
        (pd.Series(["It rose.", None], index=["a", "b"]), "document b is"),
        (["folder", "./folder/"], "'folder' is taken as text"),
        ("folder", "give it as a Path"),
        (Path("typo.txt"), "does not exist"),
        (b"The river rose.", "not bytes"),
        (io.StringIO("The river rose."), "not StringIO"),
        ([["The river rose."]], "document 1 is"),
    ],
)
def test_what_is_no_document_is_refused(given, message):
    Path("folder").mkdir()
    with pytest.raises(RoboError, match=message):
        robo_cli.summarize(given)


def test_clusters_of_several_splits_are_all_used_when_given_again():
    clusters = read_corpus([ROWS[0] | {"split": "dev"}, ROWS[1] | {"split": "test"}], split="all")
    assert clusters[0].fields == {"split": "dev"} and read_corpus(clusters) == clusters
