import gzip
import json
import shutil
from pathlib import Path

import pytest
from helpers import ARTICLES, csv_rows, write, write_all, write_jsonl

from robo_cli import RoboError
from robo_cli.corpus.catalog import Corpus, read_corpus
from robo_cli.text.sentences import split_sentences

REFERENCES = [
    "La crue de l'Orvanne a inondé Saint-Aubrac.",
    "Une digue a cédé en amont de la ville.",
]
RECORD = {"id": "flood", "documents": ARTICLES, "references": REFERENCES}
SGML = """<DOC>
<DOCNO> APW19981016.0240 </DOCNO>
<HEADLINE> Left out </HEADLINE>
<TEXT>
{}The river rose overnight and Smith &amp; Sons moved its stock to
higher ground. Schools closed.
{}The mayor asked for
help.
</TEXT>
</DOC>"""


def scores(robo, corpus):
    rows = csv_rows(robo("evaluate", "--corpus", corpus, "--format=csv").stdout)
    return [(row["cluster"], row["recall"], row["precision"]) for row in rows]


def test_layouts_of_the_same_cluster_score_alike(robo):
    write_all("folders/flood", ARTICLES)
    write_all("folders/flood/References", REFERENCES)
    expected = scores(robo, "folders")
    news = {"id": "flood", "document": " ||||| ".join(ARTICLES) + "|||||", "summaries": REFERENCES}
    documents = [{"filename": n, "text": text.splitlines()} for n, text in enumerate(ARTICLES)]
    write_jsonl("sacre/documents.jsonl", [{"instance_id": "flood", "documents": documents}])
    write_jsonl(
        "sacre/summaries.jsonl",
        [{"instance_id": "flood", "references": [{"text": [r]} for r in REFERENCES]}] * 2,
    )
    write("shipped/README.md", "# Floods")
    for corpus in (
        write_jsonl("shipped/a.jsonl", [RECORD]).parent,
        write_jsonl("a.jsonl", [RECORD]),
        write_jsonl("b.jsonl", [news]),
        "sacre",
        "folders/flood",
        shutil.make_archive("zipped", "zip", ".", "folders"),
    ):
        assert scores(robo, corpus) == expected


@pytest.mark.parametrize(
    "save",
    [
        lambda line: line.encode("utf-8-sig"),
        lambda line: line.encode("utf-16"),
        lambda line: f"\r\n  {line} \r\n\r\n".encode(),
        lambda line: line.replace('"documents"', '"Documents "').replace('"id"', '"ID"').encode(),
        lambda line: line.replace("\\n", "\\r\\n").encode(),
    ],
)
def test_variants_of_json_lines(robo, save):
    clean = robo("evaluate", "--corpus", write_jsonl("clean/c.jsonl", [RECORD])).stdout
    assert (
        robo(
            "evaluate", "--corpus", write("c.JSONL", save(json.dumps(RECORD, ensure_ascii=False)))
        ).stdout
        == clean
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json.dumps(RECORD | {"documents": []}), "cluster flood of c has no documents"),
        (json.dumps(RECORD | {"references": [" "]}), "cluster flood of c has no references"),
        (json.dumps(RECORD | {"documents": [3]}), "line 1: expected text"),
        (f"{json.dumps(RECORD)}\n" * 2, "two clusters named flood"),
        (f"{json.dumps(RECORD)}\n\n{{oops", "line 3: not JSON"),
        (json.dumps([RECORD]), "one object a line"),
        ("[" * 100_000, "not JSON"),
        ("", "has no cluster"),
        (json.dumps(RECORD, ensure_ascii=False).encode("cp1252"), "--encoding"),
    ],
    ids=range(9),
)
def test_broken_json_lines(robo, content, message):
    assert message in robo.error("evaluate", "--corpus", write("c.jsonl", content))


def test_a_folder_without_references_is_named(robo):
    write_all("c/good", ARTICLES)
    write_all("c/good/references", REFERENCES)
    write_all("c/bare", ARTICLES)
    assert "cluster bare of c has no references" in robo.error("evaluate", "--corpus", "c")
    assert "no known corpus layout" in robo.error("evaluate", "--corpus", "c/bare")


def test_duc_and_tac(robo):
    write("duc/docs/d30001t/APW19981016.0240", SGML.format("\t", "\t"))
    write("duc/docs/D0801A/D0801A-B/NYT1", SGML.format("<P>\n", "</P>\n<P>\n"))
    for name in "D30001.M.100.T.A", "d30001.m.100.t.b", "D0801-B.M.100.A.C":
        write(f"duc/models/{name}", "The river rose.")
    for name in "D30001.M.010.T.A", "D30001.P.10.T.A.APW19981016.0240", "5/D132.M.100.T.A":
        write(f"duc/models/{name}", "Another task.")
    tac, duc = Corpus(Path("duc")).clusters("all")
    assert (tac.id, len(tac.references), duc.id, duc.references) == (
        "D0801-B",
        1,
        "D30001",
        ("The river rose.",) * 2,
    )
    for cluster in tac, duc:
        assert split_sentences(cluster.documents[0].text, "en", "prose") == [
            "The river rose overnight and Smith & Sons moved its stock to higher ground.",
            "Schools closed.",
            "The mayor asked for help.",
        ]
    assert len(scores(robo, "duc")) == 4


def test_which_corpus_is_used(robo, monkeypatch):
    result = robo("evaluate")
    assert result.stdout.startswith("demo,") and "robo corpus add rpm2" in result.stderr
    assert "robo corpus add rpm2" in robo.error("evaluate", "--corpus", "rpm2")
    monkeypatch.setenv("ROBO_CORPUS", str(write_jsonl("mine.jsonl", [RECORD])))
    assert robo("evaluate", "--split", "test").stdout.startswith("mine,")
    assert "no update split" in robo.error("evaluate", "--split", "update")


def test_rpm2_from_its_folder_or_its_archive(data):
    folder, archive = Corpus(data / "rpm2"), Corpus(data / "Corpus_RPM2.tar.gz")
    assert folder.splits() == {
        "dev": 5,
        "test": 15,
        "all": 20,
        "update": 15,
        "update-dev": 5,
    }
    assert list(folder.clusters("all")) == list(archive.clusters("all"))
    update = next(folder.clusters("update"))
    assert (update.id, len(update.references), update.known) == (
        "T06_C2",
        4,
        folder.cluster("t06_c1").documents,
    )


def test_rpm2s_flat_folder_asks_for_a_cluster(robo, data):
    flat = data / "rpm2" / "Corpus_RPM2_documents"
    assert "holds 40 clusters; pick one with --cluster" in robo.error("summarize", flat)
    assert robo("summarize", flat, "--cluster", "T02_C1").stdout


@pytest.mark.parametrize(
    ("name", "clusters", "language"),
    [("rpm2", 15, "fr"), ("opinosis", 51, "en"), ("multiling2011-sample", 3, "en")],
)
def test_the_real_corpora_evaluate(robo, data, name, clusters, language):
    robo("evaluate", "--corpus", data / name, "--output", "out")
    languages = json.loads(Path(f"out/evaluate/{name}/run.json").read_text("utf-8"))["languages"]
    assert list(languages.values()) == [language] * clusters


def test_a_duc_cluster_with_no_documents_is_named(robo):
    write("duc/docs/d30001t/APW19981016.0240", SGML.format("\t", "\t"))
    for cluster in "D30001", "D30002":
        write(f"duc/models/{cluster}.M.100.T.A", "The river rose.")
    assert "river" in robo("summarize", "duc", "--cluster=d30001t").stdout
    assert "D30002 of duc has no documents" in robo.error("evaluate", "--corpus=duc")


def test_a_list_may_hold_paragraphs(robo):
    lines = ARTICLES[0].splitlines()[1:]
    write_jsonl("a.jsonl", [RECORD | {"documents": [{"text": [" ".join(lines)]}]}])
    assert robo("summarize", "a.jsonl", "--words=999").stdout.splitlines() == lines


def names_by_split(corpus):
    return {split: list(corpus.records(split).ids) for split in corpus.splits()}


def test_rpm2s_names_give_roles_and_splits():
    for cluster in "T05_C1", "T05_C2", "T06_C1", "T06_C2":
        write(f"c/Corpus_RPM2_documents/{cluster}_01.txt", f"Document {cluster}")
        write(f"c/Corpus_RPM2_references/{cluster}_A1.txt", f"\ufeffReference {cluster}")
    corpus = Corpus(Path("c"))
    assert names_by_split(corpus) == {
        "dev": ["T05_C1"],
        "test": ["T06_C1"],
        "all": ["T05_C1", "T06_C1"],
        "update-dev": ["T05_C2"],
        "update": ["T06_C2"],
    }
    [first], [update] = corpus.clusters("test"), corpus.clusters("update")
    assert first.documents == (("T06_C1_01.txt", "Document T06_C1", "lines", ()),)
    assert (first.references, first.known) == (("Reference T06_C1",), ())
    assert (update.texts, update.known) == (["Document T06_C2"], first.documents)


def test_opinosis_has_a_sentence_a_line():
    write("c/topics/room.txt.data", "Small room . Nice view .\nClean .")
    write("c/summaries-gold/room/room.1.gold", "Small and clean.")
    [cluster] = Corpus(Path("c")).clusters("all")
    assert cluster.documents == (
        ("room.txt.data", "Small room . Nice view .\nClean .", "lines", ()),
    )
    assert (cluster.id, cluster.references) == ("room", ("Small and clean.",))


def test_a_folders_parts_have_their_roles():
    for name in "a/new", "a/known/old", "a/references/r", "b/new", "b/references/r":
        write(f"c/{name}.txt", name)
    write("c/dev.txt", "b\n")
    corpus = Corpus(Path("c"))
    assert names_by_split(corpus) == {"update": ["a"], "all": ["b"], "dev": ["b"]}
    update = corpus.cluster("A")
    assert (update.texts, update.references) == (["a/new"], ("a/references/r",))
    assert [document.text for document in update.known] == ["a/known/old"]


@pytest.mark.parametrize(
    "fields",
    [
        {"article": "One.\nTwo.", "highlights": "Three."},
        {"text": "One.\nTwo.", "summary": "Three.", "source": "The Gazette", "words": 812},
        {"source": ["One.", "Two."], "target": ["Three."]},
        {"documents": [{"text": [["One."], ["Two."]]}], "references": [{"text": [["Three."]]}]},
    ],
)
def test_the_keys_of_public_corpora(fields):
    [cluster] = read_corpus(write("c.jsonl.gz", gzip.compress(json.dumps(fields).encode())))
    assert (cluster.texts, cluster.references, cluster.words) == (["One.\nTwo."], ("Three.",), None)


def test_two_keys_for_one_role_are_a_question():
    with pytest.raises(RoboError, match="which of article, text is the source"):
        read_corpus([{"article": "One.", "text": "Two.", "summary": "Three."}])


def test_a_query_is_no_document():
    for name in "a", "query", "references/r":
        write(f"c/x/{name}.txt", f"{name}\n")
    [cluster] = read_corpus("c")
    assert (cluster.texts, cluster.query) == (["a\n"], "query")
    assert read_corpus([RECORD | {"question": "Why? "}])[0].query == "Why?"


def test_train_is_never_used_unasked(robo):
    def ids(splits, split=None):
        rows = [RECORD | {"id": name, "split": name} for name in splits]
        return [cluster.id for cluster in read_corpus(write_jsonl("c.jsonl", rows), split=split)]

    assert ids(["train", "validation", "test"]) == ["test"]
    assert ids(["train", "validation"]) == ids(["train", "validation"], "dev") == ["validation"]
    assert ids(["train"], "train") == ["train"]
    assert "--split train" in robo.error("evaluate", "--corpus=c.jsonl")
    assert "no test split" in robo.error("evaluate", "--corpus=c.jsonl", "--split=test")


@pytest.mark.parametrize("name", ["2.txt", "d30001.m.100.t.c", "d30001.m.100.t.h"])
def test_no_reference_is_skipped(robo, name):
    write("c/a/doc.txt", "The river flooded the town after the dam failed.")
    write("c/a/references/1.txt", "The river flooded the town.")
    write(f"c/a/references/{name}", "Heavy rain forced people to leave.\r\n\x1a")
    assert read_corpus("c")[0].references[1] == "Heavy rain forced people to leave.\n"
    for unreadable in bytes(range(256)), " ":
        write(f"c/a/references/{name}", unreadable)
        assert name in robo.error("evaluate", "--corpus=c")


def test_a_real_corpus_of_questions(data):
    clusters = read_corpus(data / "squality")
    assert len(clusters) == 75 and all(c.query and len(c.references) == 4 for c in clusters)


def test_sacrerouge_tells_people_from_systems():
    write_jsonl("c/documents.jsonl", [{"instance_id": "a", "documents": ["One."]}])
    lines = [
        {"summarizer_type": "reference", "summary": "Ann's.", "references": ["Bo's."]},
        {"summarizer_type": "peer", "summary": "A system's.", "references": ["Bo's."]},
    ]
    write_jsonl("c/summaries.jsonl", [line | {"instance_id": "a"} for line in lines])
    assert sorted(read_corpus("c")[0].references) == ["Ann's.", "Bo's."]


def test_an_update_is_no_part_of_all():
    corpus = Corpus([RECORD | {"id": "z"}, RECORD | {"id": "a", "split": "update"}])
    assert names_by_split(corpus) == {"all": ["z"], "update": ["a"]}
    assert corpus.cluster("a").id == "a"
