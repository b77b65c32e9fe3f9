from pathlib import Path

import pytest
from helpers import write
from saved_as import FERRY, documents_at

from robo_cli.corpus.catalog import read_corpus

TOPICS = (
    "<topic>\n<num> D0601A </num>\n<title> Ferries &amp; buses </title>\n"
    "<narr>\nWhy did the\nferry stop?\n</narr>\n</topic>\n"
)


def story(folder):
    name = Path(folder).name
    write(f"top/{folder}/APW19990707.0181", f"<DOC><TEXT><P>News of {name}.</P></TEXT></DOC>")


def summaries(folder, *names):
    for name in names:
        write(f"top/{folder}/{name}", f"{folder}/{name}")


def ids(split=None):
    return [cluster.id for cluster in read_corpus("top", split=split)]


@pytest.mark.parametrize(
    ("documents", "models", "peers"),
    [
        ("duc2006_docs", "NISTeval/ROUGE/models", "NISTeval/ROUGE/peers"),
        ("a/b/texts", "people", "machines"),
        ("", "z/gold", "a/runs"),
    ],
)
def test_the_parts_are_found_whatever_their_folders_are_called(documents, models, peers):
    story(f"{documents}/D0601A")
    summaries(models, "D0601.M.250.A.B", "d0601.m.250.a.c", "D0601.M.250.A.B.html")
    summaries(peers, "D0601.M.250.A.24", "D0601.M.250.A.D", "D0699.M.250.A.24")
    write("top/duc2006_topics.sgml", TOPICS)
    write("top/README", "About the data.")
    [cluster] = read_corpus("top")
    assert (cluster.id, cluster.texts, cluster.words) == ("D0601", ["News of D0601A."], 250)
    assert cluster.references == (f"{models}/D0601.M.250.A.B", f"{models}/d0601.m.250.a.c")
    assert cluster.query == "Ferries & buses\nWhy did the ferry stop?"


def test_the_references_are_those_made_for_rouge():
    story("docs/D0601A")
    for folder in "eval/BE/models", "eval/ROUGE/models", "eval/ROUGE/peers":
        summaries(folder, "D0601.M.250.A.B")
    assert read_corpus("top")[0].references == ("eval/ROUGE/models/D0601.M.250.A.B",)


def update_task():
    for letter in "ABC":
        story(f"duc2007_testdocs/update/D0703A/D0703A-{letter}")
        summaries("updateEval/ROUGE/models", f"D0703-{letter}.M.100.A.C")


def test_an_update_is_given_the_sets_before_it():
    update_task()
    write(
        "top/topics.xml.txt",
        '<topic id = "D0703A"><title>A</title><narrative>B?</narrative></topic>',
    )
    [first], [second, third] = read_corpus("top"), read_corpus("top", split="update")
    assert (first.id, first.known, ids("all")) == ("D0703-A", (), ["D0703-A"])
    assert [document.text for document in third.known] == first.texts + second.texts
    assert (second.known, third.texts) == (first.documents, ["News of D0703A-C."])
    assert {(cluster.words, cluster.query) for cluster in (first, third)} == {(100, "A\nB?")}


def test_tasks_are_not_averaged_together(caplog):
    update_task()
    story("duc2007_testdocs/main/D0703A")
    assert ids() == ["D0703-A"] and "duc2007_testdocs/main" in caplog.text
    summaries("mainEval/ROUGE/models", "D0703.M.250.A.C")
    assert (ids(), ids("initial"), ids("update")) == (
        ["D0703"],
        ["D0703-A"],
        ["D0703-B", "D0703-C"],
    )


def test_the_tasks_of_2004():
    story("tasks1and2/docs/d30001t")
    story("task5/docs/d132d")
    summaries("models/2", "D30001.M.100.T.H")
    summaries("models/5", "D132.M.100.D.A")
    assert (ids(), ids("task5")) == (["D30001"], ["D132"])


def test_the_folder_of_documents_leads_to_its_references():
    story("docs/d30001t")
    summaries("models", "D30001.M.100.T.A")
    assert read_corpus("top/docs") == read_corpus("top")


def test_folders_that_only_look_like_topics_are_plain_folders():
    write("top/d2023/a.txt", FERRY[0])
    write("top/d2024/a.txt", FERRY[1])
    assert len(documents_at("top")) == 2


def test_peers_are_never_references(robo):
    story("docs/D0601A")
    summaries("ROUGE/peers", "D0601.M.250.A.B")
    assert "has no references" in robo.error("evaluate", "--corpus=top")


def test_the_references_length_is_the_default_budget(robo):
    sentences = " ".join(f"The ferry number {n} will stop in March." for n in range(60))
    write("top/docs/D0601A/APW1", f"<DOC><TEXT>{sentences}</TEXT></DOC>")
    summaries("models", "D0601.M.250.A.B")
    run = "summarize", "top", "--cluster=D0601A", "--method=lead"
    assert len(robo(*run).stdout.split()) == 248
    assert len(robo(*run, "--words=20").stdout.split()) == 16
