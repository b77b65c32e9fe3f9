"""Files that lose or change their words when a reader guesses, and others of each kind."""

import subprocess
import zipfile
from pathlib import Path

import pytest
from helpers import ROBO, csv_rows, write
from saved_as import FERRY, blocks_of, column, word_file, write_pdf

CASES = Path(__file__).parent / "cases"


def roles_of(robo, path):
    rows = csv_rows(robo("summarize", path, "--format=csv", "--all-sentences").stdout)
    return {row["text"]: row["role"] for row in rows}


@pytest.mark.parametrize("suffix", ["docx", "md", "html"])
def test_numbered_paragraphs_are_no_bibliography(robo, suffix):
    roles = roles_of(robo, CASES / f"judgment.{suffix}")
    assert [role for text, role in roles.items() if text.startswith("[")] == ["body"] * 4


def test_a_long_judgment_is_body_and_a_long_run_of_entries_is_not():
    findings = [f"[{n}] On 3 May 201{n} the tenant paid the rent late." for n in range(1, 9)]
    entries = [f"[{n}] A. Lind and B. Ray. Late rents. Law Review, 201{n}." for n in range(1, 9)]
    blocks = blocks_of(write("a.md", "\n\n".join(findings + entries)))
    assert [block.role for block in blocks] == ["body"] * 8 + ["bibliography"] * 8


@pytest.mark.parametrize(
    ("name", "text", "role"),
    [
        ("proposal.md", "We ask the council for 40,000 euros.", "body"),
        ("proposal.md", "Water board, Annual report, 2023.", "bibliography"),
        ("draft.md", "Table 2: the flood killed 900 people in the old town.", "caption"),
        ("draft.md", "9000 | 5 billion euros", "table"),
        ("divtime.html", "We reopen on 4 May whatever the weather does.", "body"),
        ("divtime.html", "The pier closes on 9 June for painting.", "body"),
        ("gap.vtt", "The captain saw smoke on the lower deck and turned the ship around.", "body"),
        ("sym.docx", "Give 50 μg of the drug each day.", "body"),
        ("sym.docx", "Store it at −20 degrees.", "body"),
        ("math.docx", "Add 1/2 litre of water.", "body"),
        ("math.docx", "The culture held 10^6 cells.", "body"),
        ("mathml.html", "Each tank held 10^6 litres, and 1/2 of it leaked into the bay.", "body"),
        ("strike.docx", "The tenant may keep pets.", "body"),
        ("joined.docx", "The board will not approve the merger.", "body"),
        ("alt.docx", "The plan is ready for the vote.", "body"),
        ("less-than.srt", "The pump runs only if x<y and the level is z>3 at night.", "body"),
        ("ruby.vtt", "東京で会議が開かれました。", "body"),
        ("iso2022.eml", "会議は①の案で進めます。", "body"),
        ("inbox", "The café closes on Monday.", "body"),
        ("inbox", "I agree with the plan.", "body"),
        ("inbox", "To: b@example.org", "front matter"),
        ("html-quote.eml", "Head of Sales", "signature"),
        ("html-quote.eml", "The harbour closes on Monday.", "body"),
        ("lead-in.md", "Which backups the office will keep.", "list item"),
    ],
)
def test_a_sentence_is_read_as_shown_and_has_its_role(robo, name, text, role):
    assert roles_of(robo, CASES / name).get(text) == role


@pytest.mark.parametrize(
    ("name", "part", "count"),
    [
        ("wrote.eml", "closed the bridge and the school, and this is what he wrote:", 1),
        ("divtime.html", "built in 1902 by local masons", 1),
        ("hidden.html", "was the worst in years", 1),
        ("hidden.html", "The big storm Ann Lee described", 1),
        ("hidden.html", "subscribing", 0),
        ("hover.html", "threatening Mayor Orla Venn in March", 1),
        ("hover.html", "Five things", 0),
        ("html-quote.eml", "Bob Ray", 0),
        ("inbox", "example.org", 0),
    ],
)
def test_what_a_summary_is_drawn_from(robo, name, part, count):
    assert robo("summarize", CASES / name, "--candidates=all").stdout.count(part) == count


def test_a_turned_page_reads_the_same_either_way():
    assert blocks_of(CASES / "rot90.pdf") == blocks_of(CASES / "rot270.pdf")


def test_a_faulty_character_map_gets_a_notice(robo):
    assert "faulty character map" in robo("summarize", CASES / "lig-pua.pdf").stderr
    assert "character map" not in robo("summarize", CASES / "rot90.pdf").stderr


def test_links_do_not_decide_the_language(robo):
    assert '"language": "fr"' in robo("summarize", CASES / "urls.txt", "--format=json").stdout


def test_a_page_is_read_in_silence_without_a_library_for_proxies():
    without_socks = "import sys; sys.modules['socks'] = None; import robo_cli.__main__"
    command = [ROBO[0], "-c", without_socks, "summarize", CASES / "page.html"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "240 homes" in done.stdout and not done.stderr


def test_a_notice_says_when_much_is_set_aside(robo):
    rows = "".join(f"| Pier {n} | {n} boats a day |\n" for n in range(20))
    write("a.md", f"{FERRY[0]}\n\n| Pier | Boats |\n|-|-|\n{rows}")
    assert "of a.md is set aside as table" in robo("summarize", "a.md").stderr
    write("b.md", f"{' '.join(FERRY * 9)}\n\n| Pier | Boats |\n|-|-|\n{rows}")
    assert "set aside" not in robo("summarize", "b.md").stderr


def word_paragraph(xml):
    """A Word file whose one paragraph holds this XML."""
    with (
        zipfile.ZipFile(write("plain.docx", word_file(["HERE"]))) as plain,
        zipfile.ZipFile("a.docx", "w") as changed,
    ):
        for name in plain.namelist():
            changed.writestr(name, plain.read(name).replace(run("HERE").encode(), xml.encode()))
    return Path("a.docx")


def run(text, style=None):
    return f"<w:r>{f'<w:rPr>{style}</w:rPr>' if style else ''}<w:t>{text}</w:t></w:r>"


def math(xml):
    for letter in "123x":
        xml = xml.replace(f"[{letter}]", f"<m:r><m:t>{letter}</m:t></m:r>")
    return f"<m:oMath>{xml}</m:oMath>"


HALF = "<m:f><m:fPr/><m:num>[1]</m:num><m:den>[2]</m:den></m:f>"


@pytest.mark.parametrize(
    ("xml", "shown"),
    [
        (run("3") + math(HALF), "3 1/2"),
        (f"<m:oMathPara>{math('[1][2]' + HALF + '[3]')}</m:oMathPara>", "12 1/2 3"),
        (math("<m:rad><m:deg/><m:e>[2]</m:e></m:rad>"), "√2"),
        (math("<m:sSub><m:e>[x]</m:e><m:sub>[1]</m:sub></m:sSub>"), "x_1"),
        (math("<m:m><m:mr><m:e>[1]</m:e><m:e>[2]</m:e></m:mr></m:m>"), "1 2"),
        (run("50") + run("m", '<w:rFonts w:ascii="Symbol"/>') + run("g"), "50μg"),
        (run("un", "<w:dstrike/>") + run("safe"), "safe"),
        (f'<w:fldSimple w:instr="PAGE">{run("7")}</w:fldSimple>', "7"),
        (
            f"<w:r><w:ruby><w:rt>{run('と')}</w:rt><w:rubyBase>{run('東')}</w:rubyBase></w:ruby></w:r>",
            "東",
        ),
        (run("1") + '<w:r><w:br w:type="page"/></w:r>' + run("2"), "1\n2"),
    ],
)
def test_word_is_read_as_it_shows(xml, shown):
    assert [block.text for block in blocks_of(word_paragraph(xml))] == [shown]


@pytest.mark.parametrize(
    ("html", "shown"),
    [
        ("<math><mn>3</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "3 1/2"),
        (
            "<math><mfrac><mrow><mn>1</mn><mo>+</mo><mi>x</mi></mrow><mn>2</mn></mfrac></math>",
            "(1+x)/2",
        ),
        ("<math><mroot><mn>8</mn><mn>3</mn></mroot></math>", "8^(1/3)"),
        ("<math>\n<msqrt>\n<mn> 2 </mn>\n</msqrt>\n</math>", "√2"),
        ("10<sup><i>0.5</i></sup>, 2<sup>n</sup> and 101<sub>2</sub>", "10^0.5, 2^n and 101_2"),
        ("1<span hidden>9</span><span style='display: none'>9</span>", "1"),
        ("Ann<span class=tooltip-text>Mayor since 2019</span>", "Ann"),
        ("<my-place>Kelsby</my-place>'s <button>pier</button>", "Kelsby's pier"),
    ],
)
def test_html_is_read_as_it_shows(html, shown):
    block, *_ = blocks_of(write("a.html", f"<p>It is {html} here.</p>"))
    assert block.text == f"It is {shown} here."


@pytest.mark.parametrize("count", [2, 4])
def test_running_heads_that_alternate(robo, count):
    heads = [f"Shade nets {n}" if n % 2 else f"{n} A. Lind et al." for n in range(150, 150 + count)]
    said = [*FERRY, "The old ferry will be sold for scrap."]
    pages = [column([head, "", said[n]]) for n, head in enumerate(heads)]
    path = write_pdf(*pages)
    assert [b.text for b in blocks_of(path) if b.role == "running head"] == heads
    assert robo("summarize", path, "--method=best").stdout.splitlines() == said[:count]


def test_a_malformed_header_does_not_stop_a_mail():
    path = write("a.eml", f'From: =?bad?Q?x?= <a@\nTo: ,,"\n\n{FERRY[0]}')
    assert blocks_of(path)[-1].text == FERRY[0]


def test_a_word_file_with_no_body_is_damaged(robo):
    with zipfile.ZipFile("a.docx", "w") as archive:
        archive.writestr("word/document.xml", "<a/>")
    assert "damaged" in robo.error("summarize", "a.docx")


def spoken(robo, name):
    rows = csv_rows(robo("summarize", CASES / name, "--format=csv", "--all-sentences").stdout)
    return [(row["speaker"], row["text"]) for row in rows]


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("hidden-note-mark.html", ["As of 2021, it has twelve berths."]),
        ("oval.docx", ["The deadline is in April."]),
        ("textbox-no-fallback.docx", ["The next meeting will be held in the town hall in April."]),
        ("moved.docx", ["The plant will close in March."]),
        ("checkbox.docx", ["☐ The permit is granted.", "☒ The permit is refused."]),
        ("tasks.md", ["[x] The deposit is paid.", "[ ] The contract is signed."]),
        ("deep.md", ["Level 10 of the outline.", "The dam is unsafe and must be drained."]),
        ("stub.eml", ["The water will be cut off on Friday for six hours."]),
        ("bare.mbox", ["The pump failed on Monday.", "The pump was repaired on Friday."]),
        ("tags.srt", ["The boat sank.", "The fee is 40 euros (not including tax) for each guest."]),
    ],
)
def test_no_text_is_lost(robo, name, texts):
    assert set(texts) <= set(roles_of(robo, CASES / name))


def test_what_a_style_hides_or_strikes_is_not_read(robo):
    texts = list(roles_of(robo, CASES / "hidden-style.docx"))
    assert texts == ["The offer is for the whole building.", "The fee is refundable."]


def test_what_cannot_be_read_is_named(robo):
    assert "embedded documents" in robo("summarize", CASES / "altchunk.docx").stderr
    assert "UTF-16" in robo.error("summarize", CASES / "utf16.eml")
    too_deep = "".join(f"{'  ' * level}- Level {level}.\n" for level in range(60))
    assert "too deeply" in robo.error("summarize", write("a.md", too_deep))
    assert "cells" in robo("summarize", write("b.md", f"{FERRY[0]}\n\n|a|\n|-|\n|b|c|")).stderr


def test_a_damaged_byte_costs_one_character_once_the_encoding_is_given(robo):
    assert "--encoding utf-8" in robo.error("summarize", CASES / "ru-stray.txt")
    found = robo("summarize", CASES / "ru-stray.txt", "--encoding=utf-8")
    assert "line 1" in found.stderr
    assert found.stdout.replace("\ufffd", " ") == robo("summarize", CASES / "ru-ref.txt").stdout


@pytest.mark.parametrize("name", ["timed-lines.txt", "talk.sbv", "teams-transcript.docx"])
def test_a_transcripts_times_are_no_part_of_its_text(robo, name):
    texts = list(roles_of(robo, CASES / name))
    assert len(texts) > 1 and not any(map(str.isdigit, "".join(texts)))


def test_a_time_that_is_said_at_the_head_of_a_cue_stays():
    cues = "00:01.000 --> 00:02.000\nWe sail at\n\n00:02.000 --> 00:03.000\n10:15 today.\n"
    assert blocks_of(write("a.vtt", f"WEBVTT\n\n{cues}"))[0].text == "We sail at 10:15 today."


def test_a_label_names_the_speaker_until_the_voice_ends(robo):
    assert spoken(robo, "voice.vtt")[:2] == [
        ("Ann", "I think we should wait"),
        ("", "We will sell the shop."),
    ]
    assert spoken(robo, "bracketed-speakers.srt")[1] == (
        "SPEAKER_00",
        "The north pier will close for six weeks.",
    )
    speakers = [speaker for speaker, _ in spoken(robo, "teams-transcript.docx")]
    assert speakers == ["Ada Quill", "Ben Roe"] * 2


@pytest.mark.parametrize(
    ("name", "words", "opening", "role"),
    [
        ("note_story.txt", 45, "[Editor's note", "note"),
        ("thread.mbox", 30, "If you are not the addressee", "signature"),
        ("readme_warning.md", 30, "Quill runs with the rights", "aside"),
        ("licence.txt", 30, "1. Grant of Licence.", "heading"),
    ],
)
def test_boilerplate_has_a_role_and_is_not_chosen(robo, name, words, opening, role):
    roles = roles_of(robo, CASES / name)
    assert {found for text, found in roles.items() if text.startswith(opening)} == {role}
    summary = robo("summarize", CASES / name, f"--words={words}").stdout
    assert summary and opening not in summary


@pytest.mark.parametrize(
    ("name", "saved", "read"),
    [
        ("a.md", "The dam is <s>not</s> safe.", "The dam is safe."),
        ("a.md", "<s> The dam is safe. </s>", "The dam is safe."),
        ("a.md", 'It is <span style="display:none">not</span> safe.', "It is safe."),
        ("a.md", "Use [^a-z] on df[[col]] here.", "Use [^a-z] on df[[col]] here."),
        ("a.md", "|a|b|\n|-|-|\n|☐|The doors were inspected.|", "☐ | The doors were inspected."),
        ("a.txt", "00:05 The job began.\n02:10 The disk filled.", "00:05 The job began."),
        ("a.txt", "0:2 Marlow lost.\n3:1 Kelsby won.", "0:2 Marlow lost."),
        ("a.txt", "0:00\nWe meet at\n0:04\n10:30 on Monday.", "We meet at 10:30 on Monday."),
        (
            "a.srt",
            "1\n00:00:01,000 --> 00:00:02,000\nWe lost\n-$500 today.",
            "We lost -$500 today.",
        ),
    ],
)
def test_what_only_looks_like_markup_or_a_time_stays(robo, name, saved, read):
    assert read in roles_of(robo, write(name, saved))


def test_what_two_messages_both_say_is_no_footer(robo):
    said = "The dam is leaking badly and we must evacuate the whole valley before dark today."
    bodies = [f"Hi {name},\n\n{said}\n\nThanks,\nAnn" for name in ("Bob", "Carl")]
    bodies += [f"{reason}\n\nI vote to close it." for reason in ("It is old.", "It is weak.")]
    saved = "".join(f"From a Mon Mar  1 10:00:00 2021\nSubject: Dam\n\n{b}\n\n" for b in bodies)
    roles = roles_of(robo, write("a.mbox", saved))
    assert roles[said] == roles["I vote to close it."] == "body"
