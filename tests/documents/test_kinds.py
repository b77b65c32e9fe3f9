"""Files as other programs save them, of the kinds that `cases` has one of each."""

import docx
import pytest
from helpers import write
from saved_as import FERRY, blocks_of, paragraphs_of, word_file

import robo_cli

HEADERS = "From: a@example.org\nSubject: Ferry\nMIME-Version: 1.0\n"
MAILBOX = 2 * (
    f"From a@example.org Mon Mar  1 10:00:00 2021\n{HEADERS}"
    "Content-Transfer-Encoding: base64\n\nVGhlIGZlcnJ5IHdpbGwgcnVuIGFnYWluLg==\n\n"
)


def speakers_of(source):
    return [sentence.speaker for sentence in robo_cli.summarize(source).candidates]


@pytest.mark.parametrize("name", ["a.mbox", "inbox"])
@pytest.mark.parametrize("line_end", ["\r", "\r\n", "  \n", " \r\n"])
def test_a_mailbox_with_any_line_ends(name, line_end):
    saved = write(name, MAILBOX.replace("\n", line_end).encode())
    assert paragraphs_of(saved) == ["The ferry will run again."] * 2


def test_a_line_that_a_mailbox_escaped():
    saved = write("a.mbox", f"From a Mon Mar  1 10:00:00 2021\n{HEADERS}\n>From here it is far.\n")
    assert paragraphs_of(saved) == ["From here it is far."]


@pytest.mark.parametrize(
    "signature",
    [
        '<div id="Signature"><p>Ann Lee is Head of Ferries.</p></div>',
        '<span class="gmail_signature_prefix">-- </span><div class="gmail_signature">Ann</div>',
        "<div>Sent from my iPhone</div>",
    ],
)
def test_a_mail_programs_signature(signature):
    saved = write("a.eml", f"{HEADERS}Content-Type: text/html\n\n<p>{FERRY[0]}</p>{signature}")
    assert paragraphs_of(saved) == [FERRY[0]]
    assert blocks_of(saved)[-1].role == "signature"


@pytest.mark.parametrize(
    "names",
    [("alice", "bob"), ("M. le président", "Mme Dupont"), ("Ann Price", "Ivo | Kelsby Council")],
)
def test_names_of_any_form_where_every_line_has_one(names):
    speakers = [*names, names[0]]
    turns = [f"{name}: {said}" for name, said in zip(speakers, FERRY, strict=True)]
    assert speakers_of("\n".join(turns)) == speakers
    cues = "".join(f"00:01.000 --> 00:02.000\n{turn}\n\n" for turn in turns)
    assert speakers_of(write("a.vtt", f"WEBVTT\n\n{cues}")) == speakers


def test_a_transcript_that_teams_saved_for_word():
    speakers = ["Ann Lee", "Bo Ray", "Ann Lee"]
    turns = [f"{name}   0:03\n{said}" for name, said in zip(speakers, FERRY, strict=True)]
    assert speakers_of(write("a.docx", word_file(turns))) == speakers


def test_an_agenda_keeps_its_times():
    agenda = ["Coffee Break 10:30", "Ferry Budget 11:00", "Coffee Break 15:00"]
    found = robo_cli.summarize(write("a.docx", word_file(agenda)), language="en").candidates
    assert [sentence.text for sentence in found] == agenda


@pytest.mark.parametrize(
    "labels",
    [
        ("Note", "Update", "Note"),
        ("Step 1", "Step 2", "Step 3"),
        ("Hinweis", "Beispiel", "Hinweis"),
        ("Remarque", "Étape 2", "Remarque"),
    ],
)
def test_a_label_is_no_speaker(labels):
    text = "\n\n".join(f"{label}: {said}" for label, said in zip(labels, FERRY, strict=True))
    assert speakers_of(text) == [None] * 3


def test_one_recurring_opening_makes_no_dialogue():
    assert not any(speakers_of("\n\n".join(f"Kelsby: {said}\n\n{said}" for said in FERRY)))


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ('<span style="text-decoration: line-through">50</span>40', "40"),
        ('<span style="visibility: hidden">0</span>5', "5"),
        ('<span hidden="until-found">1</span>5', "15"),
        ('<math><mfenced open="|" close="|"><mn>-3</mn></mfenced></math>', "|-3|"),
        ('<math><mfrac linethickness="0"><mn>5</mn><mn>2</mn></mfrac></math>', "5 choose 2"),
        ("1<sup>1</sup>&frasl;<sub>2</sub>", "1 1⁄2"),
    ],
)
def test_no_number_becomes_another(markup, shown):
    saved = write("a.eml", f"{HEADERS}Content-Type: text/html\n\n<p>It takes {markup} days.</p>")
    assert paragraphs_of(saved) == [f"It takes {shown} days."]


def test_an_exponent_that_word_keeps_in_two_runs():
    document = docx.Document()
    paragraph = document.add_paragraph("It is 10")
    for text, italic in (("-1", False), ("2", True)):
        font = paragraph.add_run(text).font
        font.superscript, font.italic = True, italic
    document.save("a.docx")
    assert paragraphs_of("a.docx") == ["It is 10^-12"]


def test_the_brackets_of_a_word_equation():
    document = docx.Document()
    equation = (
        f"<m:oMath {docx.oxml.ns.nsdecls('m')}><m:d>"
        '<m:dPr><m:begChr m:val="|"/><m:endChr m:val="|"/></m:dPr>'
        "<m:e><m:r><m:t>-3</m:t></m:r></m:e></m:d></m:oMath>"
    )
    document.add_paragraph("It is ")._p.append(docx.oxml.parse_xml(equation))
    document.save("a.docx")
    assert paragraphs_of("a.docx") == ["It is |-3|"]


def test_a_number_that_ends_a_cue_is_spoken():
    cues = "00:01.000 --> 00:02.000\nThe fare is\n40\n00:02.000 --> 00:03.000\npence.\n"
    assert paragraphs_of(write("a.vtt", f"WEBVTT\n\n{cues}")) == ["The fare is 40 pence."]


def test_a_recurring_digit_is_not_a_plain_one():
    formula = "<math><mn>0.</mn><mover><mn>3</mn><mo>¯</mo></mover></math>"
    assert paragraphs_of(write("a.md", f"<p>It is {formula}</p>")) == ["It is 0.marked(3, ¯)"]
