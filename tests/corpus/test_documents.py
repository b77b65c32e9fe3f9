import io
import json
import textwrap
import unicodedata
import zipfile
from html import escape
from pathlib import Path

import docx
import matplotlib
import pytest
from helpers import ARTICLES, write, write_all
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from samples import paragraph

import robo_cli
from robo_cli import RoboError
from robo_cli.corpus.decoding import decode

TITLE, *BODY = LINES = ARTICLES[0].splitlines()
PARAGRAPHS = " ".join(BODY[:3]), " ".join(BODY[3:])


def sentences_of(path):
    return [sentence.text for sentence in robo_cli.summarize(path).candidates]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", " \n\n"])
def test_encodings_and_line_ends(robo, encoding, ending):
    write_all("saved", [text.strip().replace("\n", ending).encode(encoding) for text in ARTICLES])
    assert (
        robo("summarize", "saved").stdout == robo("summarize", write_all("clean", ARTICLES)).stdout
    )


def test_decomposed_accents_and_legacy_scripts():
    assert decode(unicodedata.normalize("NFD", TITLE).encode(), "file") == TITLE
    for language, encoding in (
        ("ru", "cp1251"),
        ("ru", "koi8-r"),
        ("ja", "shift_jis"),
        ("zh", "gb18030"),
        ("de", "latin-1"),
        ("pt", "cp1252"),
    ):
        assert decode(paragraph(language).encode(encoding), "file") == paragraph(language)


def test_utf8_whose_first_accent_comes_late():
    assert decode(("Plain words here.\n" * 25_000 + "Été.").encode(), "file").endswith("Été.")


def test_one_sentence_in_cp1252_is_right_or_refused(robo):
    for line in ["Café.", "Ça va", "L’été", *"".join(ARTICLES).splitlines()]:
        try:
            assert decode(line.encode("cp1252"), "file") == line
        except RoboError as error:
            assert "--encoding" in str(error)
    assert (
        robo("summarize", write("a.txt", "Café.".encode("cp1252")), "--encoding", "cp1252").stdout
        == "Café.\n"
    )
    assert "not valid utf-8" in robo.error("summarize", "a.txt", "--encoding", "utf8")


def test_markdown():
    marked = PARAGRAPHS[0].replace("Saint-Aubrac", "[**Saint-Aubrac**](https://example.org)[^1]")
    marked = textwrap.fill(marked, 60, break_long_words=False, break_on_hyphens=False)
    text = (
        f"---\ntitle: hidden\n---\n[Accueil](/) | [Blog](/blog)\n\n# {TITLE}\n{marked}\n\n"
        f"```python\nprint('code')\n```\n\n![photo](a.png)\n\n|a|b|\n|-|-|\n|1|2|\n\n"
        f"<!-- note -->\n\n> {PARAGRAPHS[1]}\n"
    )
    assert sentences_of(write("a.MD", text)) == LINES


@pytest.mark.parametrize("container", ["article", "main"])
def test_a_saved_page(container):
    body = "".join(f"<p>{escape(text)}</p>" for text in PARAGRAPHS)
    body = body.replace("préfecture", "<a href=x>préfecture</a>").replace(" à ", " à\t\n")
    page = (
        "<!DOCTYPE html><html><head><meta charset='windows-1252'><title>Site</title>"
        "<style>p{}</style></head>"
        "<body><header>Le Journal</header><nav><a href=/>Accueil du site</a></nav>"
        "<div class=menu><ul>"
        "<li><a href=/a>Sports et loisirs</a><li><a href=/b>Météo du jour</a></ul></div>"
        f"<{container}><h1>{TITLE}</h1>{body}<pre><code>x = 1</code></pre></{container}>"
        "<script>var a = 'Un script.'</script><footer>Tous droits réservés.</footer></body></html>"
    )
    write("site/page.html", page.encode("cp1252"))
    write("site/page_files/advert.html", "<p>Achetez nos produits dès aujourd'hui.</p>")
    assert sentences_of(Path("site")) == LINES


def test_a_bare_fragment_of_html():
    assert (
        sentences_of(
            write(
                "a.html",
                f"<h1>{TITLE}</h1><p>{BODY[0]}<br>{BODY[1]}</p><ul><li>{BODY[2]}</li></ul>",
            )
        )
        == LINES[:4]
    )


def test_docx_with_tracked_changes():
    document = docx.Document()
    document.add_heading(TITLE)
    first, second = map(document.add_paragraph, PARAGRAPHS)
    for paragraph_, tag, run in (
        (first, "w:del", first.add_run("Rayé.")),
        (second, "w:ins", second.runs[0]),
    ):
        paragraph_._p.append(change := docx.oxml.OxmlElement(tag))
        change.append(run._r)
    document.save("a.docx")
    assert sentences_of(Path("a.docx")) == LINES


def write_pdf(*pages):
    with matplotlib.rc_context({"pdf.fonttype": 42}), PdfPages("a.pdf") as pdf:
        for page in pages:
            figure = Figure()
            for row, line in enumerate(page):
                figure.text(0.05, 0.9 - row / 20, line, size=8)
            pdf.savefig(figure)
    return Path("a.pdf")


def test_pdf_across_pages():
    lines = [
        TITLE,
        *(line for p in PARAGRAPHS for line in textwrap.wrap(p, 70, break_on_hyphens=False)),
    ]
    head = "Le Journal du matin"
    assert sentences_of(write_pdf([head, *lines[:5], "1"], [head, *lines[5:], "2"])) == LINES


@pytest.mark.parametrize("save", [write_pdf, lambda lines: write("a.txt", "\n".join(lines))])
def test_hyphens_at_the_ends_of_lines(save):
    lines = [
        "The council met on Monday to hear the gov-",
        "ernment's plan. The government wants a long-",
        "term loan for the harbour. So the har-",
        "bour has had no long-term money for reno-",
        "vation since the storm of last winter.",
    ]
    assert sentences_of(save(lines)) == [
        "The council met on Monday to hear the government's plan.",
        "The government wants a long-term loan for the harbour.",
        "So the harbour has had no long-term money for renovation since the storm of last winter.",
    ]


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
        file.truncate(10**10)
    assert "limit of 100 MB" in robo.error("summarize", "huge.txt")
    with zipfile.ZipFile(
        bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("word/document.xml", bytes(101_000_000))
    assert "limit of 100 MB" in robo.error("summarize", write("bomb.docx", bomb.getvalue()))


@pytest.mark.parametrize(
    "page",
    [
        "<article><p>{0}</p></article><div class=ad>Ici.</div><article><p>{1}</p></article>",
        "<html hidden><article class=tag-cookies><a name=top><p>{0}</p></a><p>{1}</p></article>",
        "<div class=elementor-widget><p>{0}</p></div><div class=elementor-widget><p>{1}</p></div>",
        "<!-- saved from url=x --><body><pre>{0}\n\n{1}</pre><div id=comments><p>Bravo.</p></div>",
    ],
)
def test_no_part_of_an_article_is_lost(page):
    assert (
        sentences_of(write("page" if "saved" in page else "a.html", page.format(*PARAGRAPHS)))
        == BODY
    )


def test_a_folder_beside_a_page_and_an_empty_file_are_not_passed_over(robo):
    write("d/report.html", f"<p>{BODY[0]}</p>")
    write("d/report_2024/a.txt", BODY[1])
    write("d/paper/references/a.txt", BODY[2])
    result = robo("summarize", "d", write("empty.txt", ""))
    assert result.stdout.splitlines() == BODY[:2] and "empty.txt has no text" in result.stderr


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("!!! note\n    The river rose.\n\n:::tip\nIt fell.\n:::", ["The river rose.", "It fell."]),
        ("See [[Plan|the plan]].\n\n{{< figure src=a >}}", ["See the plan."]),
        (
            "Date: today  \nAuthor: Ann<br>Status: draft",
            ["Date: today", "Author: Ann", "Status: draft"],
        ),
        ("居民应注意安\n全。", ["居民应注意安全。"]),
    ],
)
def test_markdown_as_site_generators_write_it(source, expected):
    assert sentences_of(write("a.md", source)) == expected


def test_notes_to_editors_are_not_news():
    paragraphs = (
        "(ATTN: Ann)",
        "Aid came &MD; late. &QL;",
        "(STORY CAN END HERE.)",
        "NYT-1-2-98 12EDT",
    )
    story = "<DOC><TEXT>" + "".join(f"<P>{text}</P>" for text in paragraphs) + "</TEXT></DOC>"
    assert sentences_of(write("NYT1", story)) == ["Aid came — late."]


def test_numbered_files_are_read_in_order(robo):
    for number, line in zip((1, 2, 10), BODY, strict=False):
        write(f"book/ch{number}.txt", line)
    assert sentences_of(Path("book")) == BODY[:3]


def test_a_path_given_as_text_is_not_summarized():
    with pytest.raises(RoboError, match="give it as a Path"):
        robo_cli.summarize([str(write("a.txt", ARTICLES[0]))])
