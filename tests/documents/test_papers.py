import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import write
from saved_as import (
    FERRY,
    LINES,
    PARAGRAPHS,
    TITLE,
    column,
    documents_at,
    paragraphs_of,
    sentences_of,
    word_file,
    write_pdf,
)

FINDING = [
    "We tested whether shade nets reduce water loss in young apple orchards.",
    "Twelve plots were followed over three summers.",
    "Nets cut irrigation by a fifth and did not lower the yield.",
    "The saving was largest on sandy soil.",
]
SOURCES = [
    "References",
    *(
        line
        for n in range(1, 5)
        for line in (
            f"[{n}] Orchard Group. Shade nets and water loss in",
            f"orchards. J Fruit 200{n}.",
        )
    ),
]


def wrapped(text, width=50):
    return textwrap.wrap(text, width, break_on_hyphens=False)


@pytest.mark.parametrize("turned", [False, True])
def test_pdf_across_pages(turned):
    lines = [TITLE, *(line for text in PARAGRAPHS for line in wrapped(text, 70))]
    head = "Le Journal du matin"
    pages = column([head, "", *lines[:5], "", "1"]), column([head, "", *lines[5:], "", "2"])
    assert sentences_of(write_pdf(*pages, turned=turned)) == LINES


@pytest.mark.parametrize(
    "save", [lambda lines: write_pdf(column(lines)), lambda lines: write("a.txt", "\n".join(lines))]
)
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


def test_a_narrow_line_may_start_with_a_digit_or_a_bracket():
    narrow = [
        "In the plots that were covered with the heavier kind of",
        "netting, the share of damaged fruit stayed between",
        "3% and 8%, and little fell. The main risk is late",
        "spring frost together with a high vapour pressure deficit",
        "(VPD). Without nets, losses were twice as high.",
    ]
    wide = wrapped(" ".join(FINDING), 95)
    page = column(["Abstract", *wide, "Results", *narrow])
    assert paragraphs_of(write_pdf(page)) == [
        "Abstract",
        " ".join(FINDING),
        "Results",
        " ".join(narrow),
    ]


def test_a_bibliography_is_left_out(robo):
    path = write_pdf(column(["Abstract", *wrapped(" ".join(FINDING)), *SOURCES]))
    assert paragraphs_of(path) == ["Abstract", " ".join(FINDING)]
    lines = robo("summarize", path, "--words=40").stdout.splitlines()
    assert lines and set(lines) <= set(FINDING)


def test_a_paper_in_two_columns():
    text = " ".join(FINDING).replace("orchards.", "orchards [1, 2].")
    lines = wrapped(text.replace("yield", "yield (Ash et al., 2009)"), 45)
    page = [
        *column(["Shade nets in young orchards"], top=820, size=16),
        *column(["Ann Author, Bo Writer", "Department of Fruit, University of Marlow"], top=795),
        *column(["Abstract", "", *lines[:3]], top=750),
        *column(["1 The plots were lent by their owners."], top=650, size=8),
        *column(["Time (days)"], left=400, top=770),
        *column(["Figure 1: Water lost in a day. Less is better."], left=400, top=745),
        *column(lines[3:], left=400, top=710),
        *column(["Acknowledgments", "We thank the growers.", "", *SOURCES], left=400, top=600),
    ]
    found = [text for text in paragraphs_of(write_pdf(page)) if text != "Time (days)"]
    assert found == ["Shade nets in young orchards", "Abstract", " ".join(FINDING)]


def test_raised_numbers_are_powers_or_marks():
    page = [
        *[(50, 700, 10, "The safe dose is 10"), (164, 704, 7, "-3"), (178, 700, 10, "grams.")],
        *[(50, 660, 10, "Nets save water."), (146, 664, 7, "2,3")],
    ]
    assert paragraphs_of(write_pdf(page)) == ["The safe dose is 10^-3 grams.", "Nets save water."]


def test_an_accent_printed_over_its_letter():
    page = [(50, 700, 10, "The caf´"), (92, 700, 10, "e isn´t open.")]
    assert paragraphs_of(write_pdf(page)) == ["The café isn´t open."]


def test_the_line_numbers_of_a_manuscript():
    lines = wrapped(text := " ".join(FINDING + FERRY), 35)
    numbers = column([str(n) for n in range(1, len(lines) + 1)], left=25)
    page = [piece for pair in zip(numbers, column(lines), strict=True) for piece in pair]
    assert " ".join(paragraphs_of(write_pdf(page))) == text


def test_contents_and_a_section_after_the_bibliography():
    appendix = " ".join(FERRY)
    text = (
        f"# Contents\n\nResults ......... 2\n\n# Results\n\n{FINDING[0]} As shown in [1], so.\n\n"
        f"# References\n\n1. Ash, A. (2009). Nets.\n2. Elm, B. (2010).\n\n# Ferry\n\n{appendix}"
    )
    kept = ["Results", f"{FINDING[0]} As shown in [1], so.", "Ferry", appendix]
    assert paragraphs_of(write("a.md", text)) == kept


def test_a_short_section_after_the_bibliography_stays_and_an_advertisement_goes():
    paper = f"{FINDING[0]}\n\n# References\n\n1. Ash, A. (2009). Nets.\n\n"
    appendix = write("a.md", f"{paper}# Appendix\n\nTwo nets were lost.")
    assert paragraphs_of(appendix) == [FINDING[0], "Appendix", "Two nets were lost."]
    offer = write("b.md", f"{paper}# Publish here\n\nJoin us!\n\n- quick review\n- no charge")
    assert paragraphs_of(offer) == [FINDING[0]]


def test_a_heading_alone_makes_no_bibliography():
    kept = [FERRY[0], "References", "Ask your last employer for two letters."]
    assert paragraphs_of(write("a.docx", word_file(kept))) == kept


def test_pdfs_are_read_from_several_threads():
    path = write_pdf(*[column(wrapped(text)) for text in PARAGRAPHS * 3])
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(paragraphs_of, [path] * 40)) == [paragraphs_of(path)] * 40


def test_real_papers_keep_their_body_only(data):
    for path in data / "papers" / "datta-2010.pdf", data / "papers" / "tully-2010.pdf":
        [document] = documents_at(path)
        assert len(document.text.split()) > 900
        for apparatus in "References", "vol. ", "J Trauma", "[1", "@", "Department of", "©", "^":
            assert apparatus not in document.text, (path.name, apparatus)


def test_the_ligatures_and_bullets_of_texs_bitmap_fonts():
    lines = ["The \x1cve nets had no e\x1bect.", "", "• Frost came late."]
    assert paragraphs_of(write_pdf(column(lines))) == [
        "The five nets had no effect.",
        "Frost came late.",
    ]


def test_a_citation_that_is_a_sentences_subject_stays():
    lines = ["As [1] shows, nets save water [2].", "", *SOURCES]
    assert sentences_of(write_pdf(column(lines)), "en") == ["As [1] shows, nets save water."]
