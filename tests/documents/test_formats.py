import io
import textwrap
import zipfile
from email.message import EmailMessage
from pathlib import Path

import docx
import pytest
from helpers import write
from saved_as import BODY, FERRY, LINES, PARAGRAPHS, TITLE, paragraphs_of, sentences_of, word_file


def test_markdown():
    marked = PARAGRAPHS[0].replace("Saint-Aubrac", "[**Saint-Aubrac**](https://example.org)[^1]")
    marked = textwrap.fill(marked, 60, break_long_words=False, break_on_hyphens=False)
    text = (
        f"---\ntitle: hidden\n---\n[Accueil](/) | [Blog](/blog)\n\n# {TITLE}\n{marked}\n\n"
        f"```python\nprint('code')\n```\n\n![photo](a.png)\n\n|a|b|\n|-|-|\n|1|2|\n\n"
        f"<!-- note -->\n\n> {PARAGRAPHS[1]}\n"
    )
    assert sentences_of(write("a.MD", text)) == LINES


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


def test_notes_to_editors_are_not_news():
    paragraphs = (
        "(ATTN: Ann)",
        "Aid came &MD; late. &QL;",
        "(STORY CAN END HERE.)",
        "NYT-1-2-98 12EDT",
    )
    story = "<DOC><TEXT>" + "".join(f"<P>{text}</P>" for text in paragraphs) + "</TEXT></DOC>"
    assert sentences_of(write("NYT1", story)) == ["Aid came — late."]


@pytest.mark.parametrize(
    "text",
    [
        "Cheap places are marked $$ and the best is Luigi, unlike those marked $$$ in the guide.",
        "The box is 2*3*4 metres.",
        "It returns a List<String> or nothing.",
        "The cell [[1, 2]] holds {{ name }} and {#3} too.",
        "Table 4 (the one by the window) was free.",
        "The cost is in [3] and rose (Smith, 2010).",
    ],
)
def test_markdown_keeps_what_only_looks_like_markup(text):
    assert paragraphs_of(write("a.md", text)) == [text]


def test_front_matter_must_be_settings():
    kept = ["Warning: the dam has failed.", "Residents must leave now.", "The school is open."]
    assert paragraphs_of(write("a.md", "---\n{}\n\n{}\n\n---\n{}".format(*kept))) == kept
    for settings in "---\ntitle: A\ntags: [b]\n---", '+++\ntitle = "A"\n+++':
        assert paragraphs_of(write("a.md", f"{settings}\n{kept[2]}")) == kept[2:]


def test_notes_with_a_list_of_sources_keep_their_points():
    notes = "# Plan\n- mend the hull\n- hire a bus\n\n{}\n\n## References\n- https://example.org"
    kept = ["Plan", "mend the hull", "hire a bus", FERRY[0]]
    assert paragraphs_of(write("a.md", notes.format(FERRY[0]))) == kept


def test_word_shows_what_is_not_hidden():
    document = docx.Document()
    line = document.add_paragraph("The dose ")
    line.add_run("is 10").font.hidden = False
    line.add_run("-3").font.superscript = True
    line.add_run(" secret").font.hidden = True
    line.add_run(" grams.")
    document.add_paragraph("The ferry at sea", style="Caption")
    document.add_table(1, 1).cell(0, 0).text = FERRY[0]
    document.save("a.docx")
    assert paragraphs_of("a.docx") == ["The dose is 10^-3 grams.", FERRY[0]]


@pytest.mark.parametrize(
    ("suffix", "kind"), [("docm", "ms-word.document.macroEnabled"), ("dotx", "ms-word.template")]
)
def test_words_other_kinds_of_file(suffix, kind):
    Path("d").mkdir()
    usual = b"openxmlformats-officedocument.wordprocessingml.document"
    with (
        zipfile.ZipFile(io.BytesIO(word_file(FERRY))) as source,
        zipfile.ZipFile(f"d/a.{suffix}", "w") as copy,
    ):
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(usual, kind.encode()))
    assert paragraphs_of("d") == FERRY


SUBRIP = (
    "1\n00:00:00,500 --> 00:00:02,000\n{\\an8}<i>The ferry will stop</i>\nin March\n\n"
    "2\n00:00:02,000 --> 00:00:03,000\n[Music]\n\n"
    "3\n00:00:03,000 --> 00:00:04,000\nbecause its hull is cracked.\n- Why now?\n"
)
WEBVTT = (
    "WEBVTT\n\nNOTE A remark.\n\nopening\n00:01.000 --> 00:02.000 align:start\n \n"
    "The<00:01.200><c> ferry</c> will stop in March\n\n00:02.000 --> 00:02.500\n\n"
    "00:03.000 --> 00:04.000\nThe ferry will stop in March\nbecause its hull is cracked.\n\n"
    "00:04.000 --> 00:05.000\n&gt;&gt; Why now?\n"
)


@pytest.mark.parametrize("ending", ["\n", "\r\n", " \n"])
@pytest.mark.parametrize(("name", "text"), [("a.srt", SUBRIP), ("a.vtt", WEBVTT), ("a", WEBVTT)])
def test_subtitles(name, text, ending):
    assert sentences_of(write(name, text.replace("\n", ending)), "en") == [
        "The ferry will stop in March because its hull is cracked.",
        "Why now?",
    ]


def test_subtitles_with_no_punctuation_are_summarized(robo):
    lines = textwrap.wrap(" ".join(FERRY * 4).lower().replace(".", ""), 35)
    cues = (f"{n}\n00:00:{n:02},000 --> 00:00:{n:02},900\n{s}\n\n" for n, s in enumerate(lines))
    assert " ".join(paragraphs_of(write("a.srt", "".join(cues)))) == " ".join(lines)
    assert "ferry" in robo("summarize", "a.srt").stdout


def test_a_cue_with_odd_times_is_read(robo):
    odd = SUBRIP.replace("00:00:03,000 --> 00:00:04,000", "00:03 --> 00:04")
    assert paragraphs_of(write("a.srt", odd)) == paragraphs_of(write("b.srt", SUBRIP))
    assert "no cue" in robo.error("summarize", write("c.srt", FERRY[0]))


def mail(text, **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "office@example.org", "A subject"
    message.set_content(text, **options)
    return message


@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-15", "utf-16"])
@pytest.mark.parametrize("cte", ["base64", "quoted-printable"])
def test_mail_in_its_encodings(charset, cte):
    message = mail("", charset=charset, cte=cte)
    message.set_content(
        f"{BODY[0]}\n-- \nAnn\nHarbour office".encode(charset),
        "text",
        "plain",
        cte=cte,
        params={"charset": charset},
    )
    assert paragraphs_of(write("a.eml", bytes(message))) == BODY[:1]


def test_each_part_of_a_mail_is_read_once(caplog):
    message = mail(FERRY[0])
    message.add_alternative(f"<p>{FERRY[0]}</p>", subtype="html")
    message.add_attachment(b"1", "image", "png", filename="hull.png")
    message.add_attachment(f"<style>p{{}}</style><p>{FERRY[1]}", "html", disposition="inline")
    message.add_attachment(mail(FERRY[2]))
    assert paragraphs_of(write("a.eml", bytes(message))) == FERRY
    assert "hull.png" in caplog.text


@pytest.mark.parametrize(
    "headers",
    [
        "On Mon, 3 Mar 2031 at 09:15, Ann <ann@example.org> wrote:",
        "-----Original Message-----\nFrom: Ann\nSent: Monday\nTo: Bo\nSubject: Ferry",
    ],
)
def test_the_headers_of_a_quoted_mail_are_left_out(headers):
    message = mail(f"{FERRY[0]}\n\n{headers}\n\n{FERRY[1]}", cte="8bit")
    assert sentences_of(write("a.eml", bytes(message)), "en") == FERRY[:2]


def test_sounds_and_empty_cues_are_no_words():
    cues = ["(applause)\nThe ferry will stop", "", "[MUSIC] in March. ♪"]
    text = "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{c}\n\n" for n, c in enumerate(cues))
    assert sentences_of(write("a.srt", text), "en") == ["The ferry will stop in March."]


def test_one_quoted_line_of_mail():
    message = mail(f"{FERRY[0]}\n\nOn Mon, 3 May 2031, Ann <ann@example.org> wrote:\n> {FERRY[1]}")
    assert sentences_of(write("a.eml", bytes(message)), "en") == FERRY[:2]


def test_markdown_keeps_sentences_between_rules_and_in_tables():
    text = f"---\nUpdate: the dam has failed.\n---\n\n|Year|Event|\n|-|-|\n|2031|{FERRY[0]}|\n"
    assert sentences_of(write("a.md", text), "en") == ["Update: the dam has failed.", FERRY[0]]
