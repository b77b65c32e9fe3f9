import io
import json
import os
import zipfile
from pathlib import Path

import pytest
from helpers import ARTICLES, write, write_all
from saved_as import BODY, FERRY, documents_at, paragraphs_of, pdf_file, sentences_of

from robo_cli.commands.cluster import find_cluster
from robo_cli.inputs.files import read_documents


@pytest.mark.parametrize("name", ["a.pdf", "a.docx"])
def test_a_damaged_file_is_named(robo, name):
    assert f"{name} is a damaged" in robo.error("summarize", write(name, "not what it says"))


def test_what_is_not_a_document_is_left_out(robo):
    clean = robo("summarize", write_all("folder", ARTICLES)).stdout
    for name in (
        ".DS_Store",
        "._0.txt",
        "references/a.txt",
        "T07_C1_A1.txt",
        ".git/x.txt",
        "~$0.docx",
    ):
        write(f"folder/{name}", "La crue de l'Orvanne à Saint-Aubrac : habitants évacués.")
    write("folder/Thumbs.db", bytes(range(256)))
    write("folder/photo", b"\x89PNG\r\n\x1a\n" + bytes(200))
    Path("folder/loop").symlink_to(".")
    result = robo("summarize", "folder")
    assert result.stdout == clean
    assert "photo, Thumbs.db" in result.stderr and "2 reference summaries" in result.stderr
    assert "not text" in robo.error("summarize", "folder/photo")


def test_several_paths_nested_folders_and_standard_input(robo):
    write("a/deep/er/0.txt", ARTICLES[0])
    write("b.txt", ARTICLES[1].strip())
    result = robo(
        "summarize",
        "a",
        "b.txt",
        "b.txt",
        "-",
        "--format=json",
        "--all-sentences",
        input=ARTICLES[2],
    )
    listed = json.loads(result.stdout)["all_sentences"]
    assert [s["text"] for s in listed] == "".join(ARTICLES[:3]).splitlines()
    assert list(dict.fromkeys(s["document"] for s in listed)) == [
        "a/deep/er/0.txt",
        "b.txt",
        "standard input",
    ]
    assert robo("summarize", "a", "--sources").stdout.splitlines()[0].endswith(" [deep/er/0.txt]")


def test_size_limits(robo):
    with Path("huge.txt").open("wb") as file:
        file.truncate(101_000_000 if os.name == "nt" else 10**10)  # Windows writes every byte.
    assert "limit of 100 MB" in robo.error("summarize", "huge.txt")
    with zipfile.ZipFile(
        bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("word/document.xml", bytes(101_000_000))
    assert "limit of 50 MB" in robo.error("summarize", write("bomb.docx", bomb.getvalue()))


def test_a_folder_beside_a_page_and_an_empty_file_are_not_passed_over(robo):
    write("d/report.html", f"<p>{BODY[0]}</p>")
    write("d/report_2024/a.txt", BODY[1])
    write("d/paper/references/a.txt", BODY[2])
    result = robo("summarize", "d", write("empty.txt", ""))
    assert result.stdout.splitlines() == BODY[:2] and "empty.txt has no text" in result.stderr


def test_numbered_files_are_read_in_order(robo):
    for number, line in zip((1, 2, 10), BODY, strict=False):
        write(f"book/ch{number}.txt", line)
    assert sentences_of(Path("book")) == BODY[:3]


def test_references_are_left_out_only_on_request(robo):
    write("d/essay.txt", FERRY[0])
    write("d/references/source.txt", FERRY[0])
    names = ["essay.txt", "references/source.txt"]
    assert [document.name for document in read_documents(["d"])] == names
    assert [document.name for document in documents_at("d")] == names[:1]
    assert "references/source.txt" in robo("match", "d").stdout


def test_a_named_file_is_read_whatever_its_suffix():
    write("d/notes.log", FERRY[0])
    write("d/a.txt", FERRY[1])
    assert paragraphs_of("d/notes.log") == FERRY[:1]
    assert paragraphs_of("d") == FERRY[1:2]
    assert len(documents_at("d", "d/notes.log", "d/a.txt")) == 2


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("scan.pdf", pdf_file([]), "a scan"),
        ("a.html", "<img src=a.png>", "no text"),
        ("a.rtf", "{\\rtf1 Hello}", "not in a format"),
        ("a.txt", "{\\rtf1 Hello}", "RTF"),
    ],
    ids=range(4),
)
def test_a_named_file_that_cannot_be_read_is_an_error(robo, name, content, message):
    assert message in robo.error("summarize", write("good.txt", FERRY[0]), write(name, content))


def test_known_documents_are_kept_apart():
    new, old = write("new.txt", FERRY[0]), write("old.txt", FERRY[1])
    cluster, _ = find_cluster([str(new)], known=[str(old)])
    assert (cluster.texts, [document.text for document in cluster.known]) == (FERRY[:1], FERRY[1:2])
