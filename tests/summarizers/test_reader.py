"""The default summary, as a reader meets it."""

import itertools
import random
from pathlib import Path

import pytest
from helpers import ARTICLES, write
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import SAMPLES

import robo_cli
from robo_cli.summarizers import METHODS

CASES = Path(__file__).parent / "cases"
EXTRACTORS = [name for name, method in METHODS.items() if not method.ceiling]
every_method = pytest.mark.parametrize("method", EXTRACTORS)

CLOSURE = (
    "The Marlow Bay ferry will stop running in March after inspectors found cracks in its hull."
)
REPAIRS = "The harbour board said repairs to the ferry would cost two million pounds."
BUS = "A bus will replace the ferry until the repairs are finished."


def lines_of(robo, name, *options):
    return robo("summarize", CASES / name, *options).stdout.splitlines()


@pytest.mark.parametrize("name", ["wrapper.html", "mail.eml"])
def test_only_the_body_is_summarized(robo, name):
    assert lines_of(robo, name) == [CLOSURE, REPAIRS, BUS]


@pytest.mark.parametrize(
    ("name", "options", "kept", "left_out"),
    [
        ("dropped.html", [], ["shares of the maker", "lost their jobs", "10^-3"], ["10-3"]),
        ("wiki.html", ["--words=40"], ["fishing town", "stone harbour"], ["Retrieved", "["]),
        ("bibliography.pdf", ["--words=40"], ["Nets cut irrigation by a fifth"], ["20"]),
        (
            "columns.pdf",
            ["--method=lead", "--words=300"],
            ["between 3% and 8%", "deficit (VPD)."],
            [],
        ),
        ("talk.srt", [], ["stop in March because its hull is cracked."], ["00:"]),
        ("quote-curly.txt", ["--words=60"], ["The tenant"], []),
    ],
)
def test_files_as_people_have_them(robo, name, options, kept, left_out):
    lines = lines_of(robo, name, *options)
    text = "\n".join(lines)
    assert all(line.endswith((".", ".”")) for line in lines)
    assert all(part in text for part in kept) and not any(part in text for part in left_out)


@every_method
def test_boilerplate_never_fills_a_budget(robo, method):
    on_page = lines_of(robo, "boilerplate.html", "--words=50", "--method", method)
    plain = "\n\n".join(
        ["438.3K", CLOSURE, "Advertisement", REPAIRS, "Read more: Ferry news.", BUS]
    )
    for lines in on_page, robo_cli.summarize(plain, method=method).text.splitlines():
        assert lines and set(lines) <= {CLOSURE, REPAIRS, BUS}
    with pytest.raises(robo_cli.RoboError, match="the shortest has 11"):
        robo_cli.summarize(plain, method=method, words=5)


@pytest.mark.parametrize("method", ["lexrank", "best", "lead"])
def test_the_main_news_opens_whatever_the_files_are_called(method):
    texts = [file.read_text("utf-8") for file in sorted((CASES / "order").iterdir())]
    for order in itertools.permutations(texts):
        first, *_ = robo_cli.summarize(order, method=method, words=60).text.splitlines()
        assert "will stop running" in first


def test_reading_order_remains(robo):
    assert "will stop running" in lines_of(robo, "order", "--words=32")[0]
    assert "Tickets" in lines_of(robo, "order", "--method=lead", "--order=reading")[0]


def test_the_order_of_the_documents_changes_nothing():
    found = {robo_cli.summarize(order).text for order in itertools.permutations(ARTICLES)}
    assert len(found) == 1


def test_a_document_reads_on_without_interruption():
    places = [(s.document, s.index) for s in robo_cli.summarize(ARTICLES, words=250).sentences]
    documents = list(dict.fromkeys(document for document, _ in places))
    assert len(places) > len(documents) > 1
    assert places == sorted(places, key=lambda place: (documents.index(place[0]), place[1]))


@pytest.mark.parametrize("method", ["lexrank", "best"])
def test_nothing_points_at_what_is_not_there(robo, method):
    first, second = lines_of(robo, "dangling.txt", "--method", method, "--max-sentences=2")
    assert first.startswith("Harbour engineers") and not second.startswith("For example")


@pytest.mark.parametrize("method", ["lexrank", "best", "lead"])
def test_a_sentence_may_follow_the_one_that_it_needs_context_on(robo, method):
    lines = lines_of(robo, "pronouns.txt", "--method", method, "--max-sentences=5")
    assert len(lines) == 5 and " ".join(lines) in (CASES / "pronouns.txt").read_text("utf-8")


@settings(max_examples=150)
@given(
    st.lists(
        st.lists(
            st.sampled_from(["Workers", "Workers", "They", "But", "Photo:"]), min_size=1, max_size=6
        ),
        min_size=1,
        max_size=3,
    ),
    st.sampled_from(EXTRACTORS),
    st.sampled_from(["story", "reading"]),
    st.integers(9, 60),
    st.none() | st.integers(1, 6),
    st.integers(0, 99),
)
def test_any_summary_keeps_its_budget_and_its_antecedents(
    openings, method, order, words, most, seed
):
    chance = random.Random(seed)
    vocabulary = ["mend", "roads", "near", "old", "bridges", "daily"]

    def sentence(opening):
        return f"{opening} {' '.join(chance.choices(vocabulary, k=chance.randint(4, 8)))}."

    # Enough plain sentences that each fault is the exception, as it is in real prose.
    documents = [list(map(sentence, ["Workers"] * 3 + document)) for document in openings]
    options = {"method": method, "order": order, "words": words, "max_sentences": most}
    found = robo_cli.summarize(
        list(map("\n".join, documents)), language="en", sentences="lines", **options
    ).sentences
    texts = [chosen.text for chosen in found]
    assert (
        0 < len(texts) == len(set(texts)) <= (most or 99) and len(" ".join(texts).split()) <= words
    )
    for before, chosen in zip([None, *found], found, strict=False):
        assert not chosen.text.startswith("Photo")
        if chosen.text.startswith(("They", "But")):
            assert (before.document, before.index) == (chosen.document, chosen.index - 1)


def test_a_run_of_sentences_is_worth_their_mean_and_holds_no_sentence_twice():
    chatter = "Gulls nest on the pier. They are loud. They are very bold. They steal our chips."
    documents = [f"{CLOSURE} {REPAIRS}", f"{BUS} {chatter}"]
    ranked = robo_cli.summarize(documents, method="lead", order="rank").text.splitlines()
    assert ranked[:3] == [CLOSURE, BUS, REPAIRS]
    repeated = f"{CLOSURE} It is old. It is old. It will be sold for scrap. {REPAIRS} {BUS}"
    assert robo_cli.summarize(repeated, query="scrap").text.count("It is old.") == 1


def test_boilerplate_does_not_push_a_lead_down():
    documents = [f"Advertisement\n\nBy Ann Lee\n\n{CLOSURE}", f"{REPAIRS} {BUS}"]
    assert CLOSURE in robo_cli.summarize(documents, method="lead", max_sentences=2).text


def test_a_lead_opens_before_a_more_central_sentence_from_deep_in_its_document():
    asides = [f"Pier{n} gull{n} nest{n} egg{n} hatch{n}." for n in range(12)]
    documents = [
        " ".join([*asides, "The ferry hull has cracks, so the ferry will stop for ferry repairs."]),
        BUS,
    ]
    found = robo_cli.summarize(documents, query="ferry", max_sentences=2).sentences
    assert [sentence.index for sentence in found] == [0, 12]


def test_an_opening_does_not_need_its_headline():
    lead = "This week the harbour board closed the ferry."
    assert (
        robo_cli.summarize(f"Board closes the old ferry for a month\n\n{lead} {BUS}").text
        == f"{lead}\n{BUS}"
    )


def test_a_label_after_the_headline_is_no_opening():
    text = f"Board closes the old ferry for a month\n\nBackground. {CLOSURE} {BUS}"
    assert robo_cli.summarize(text).text == f"{CLOSURE}\n{BUS}"


@every_method
@pytest.mark.parametrize(("candidates", "most"), [("standalone", 0), ("titled", 1)])
def test_a_summary_has_one_headline_at_most_and_it_comes_first(method, candidates, most):
    lines = robo_cli.summarize(
        ARTICLES, method=method, candidates=candidates, words=900
    ).text.splitlines()
    assert len(lines) > 1
    assert all(line.endswith((".", "»", '"')) for line in lines[most:])


def test_best_is_titled_unless_told_otherwise():
    def summary(**options):
        return robo_cli.summarize(
            ARTICLES, method="best", preset="paper", words=900, **options
        ).text

    assert summary() == summary(candidates="titled") != summary(candidates="standalone")


def test_a_short_summary_is_explained(robo):
    write("a.txt", f"{CLOSURE} {CLOSURE} {BUS}")
    assert "2 of the 3 sentences" in robo("summarize", "a.txt", "--max-sentences=3").stderr
    write("b.txt", f"{CLOSURE} They will be mended by May. {REPAIRS}")
    found = robo("summarize", "b.txt", "--words=8")
    assert found.stdout == "They will be mended by May.\n" and "stands alone fits 8" in found.stderr


def test_a_weak_sentence_does_not_pad_the_budget():
    aside = "Gulls nest on the pier."
    documents = [
        f"{CLOSURE} {REPAIRS} {BUS} {aside}",
        "The ferry has cracks in its hull and needs repairs, so a bus will run from March on.",
    ]
    padded, plain = (
        robo_cli.summarize(documents, words=40, padding=p).text for p in ("allow", "refuse")
    )
    assert aside in padded and plain == padded.replace(f"\n{aside}", "")
    assert aside in robo_cli.summarize(documents[0], words=45).text
    # With most of the budget left, a weak sentence is better than a short summary.
    assert aside in robo_cli.summarize(f"{BUS} {CLOSURE} {aside}", words=20, language="en").text


@pytest.mark.parametrize("column", [[], ["--column=text"]])
def test_reviews_give_love_once_and_the_broken_lid(robo, column):
    lines = lines_of(robo, "reviews.csv", "--words=18", "--sources", *column)
    assert sum("love" in line.lower() for line in lines) == 1
    assert any(line.endswith(("[904]", "[905]")) for line in lines)


def test_rows_that_ask_questions_are_not_headlines():
    rows = [
        "How do I reset my password on the site?",
        "Why was my card charged twice this month? Please help me.",
        "Where is my refund for the broken lamp?",
    ]
    assert robo_cli.summarize(rows).text.count("?") == 3


def test_a_column_is_named_from_python():
    write("two.csv", f"id,news,remark\n7,{BUS},I never liked that old ferry anyway.\n")
    assert robo_cli.summarize(Path("two.csv"), column="news", known=[REPAIRS]).text == BUS


def test_many_reviews_give_their_several_themes():
    chance = random.Random(0)
    themes = {
        "love": (120, ["I love this kettle", "We love our kettle", "Really love the new kettle"]),
        "lid": (15, ["The lid broke", "The lid snapped off", "Our lid cracked and broke"]),
        "loud": (
            12,
            ["Far too loud when boiling", "Boiling is loud", "A loud whistle when boiling"],
        ),
        "parcel": (8, ["The parcel arrived late", "My parcel came late", "A late parcel again"]),
    }
    tails = [
        f"{when} {where}"
        for when in ("today", "in spring", "this winter", "on Sundays", "by now", "last month")
        for where in ("at home", "at work", "in Leeds", "for tea", "with guests", "for coffee")
    ]
    reviews = [
        f"{chance.choice(heads)} {chance.choice(tails)}."
        for count, heads in themes.values()
        for _ in range(count)
    ]
    lines = robo_cli.summarize(reviews, max_sentences=8).text.splitlines()
    counts = [sum(theme in line for line in lines) for theme in themes]
    assert min(counts) >= 1 and max(counts) <= 3


@pytest.mark.parametrize(
    ("dateline", "sentence"),
    [
        ("WASHINGTON (AP) _ ", "Talks on the budget resumed today."),
        ("London (CNN) ", "The river rose again last night."),
        ("SAN JOSE, Calif. -- ", "Voters went to the polls today."),
        ("新华社北京3月12日电（记者）", SAMPLES["zh"][0]),
        ("Brasília, 3 mar (Agência Brasil) - ", "O governo anunciou uma nova ajuda."),
        ("Madrid, 3 mar (EFE).- ", "El río volvió a subir anoche."),
        ("(Dân trí) - ", SAMPLES["vi"][0]),
        ("", "FBI Director Ann Lee — Obama's choice for the job — was fired."),
        ("", "U.S. officials blamed two countries -- Iran and Syria -- for it."),
        ("", 'The Associated Press (AP) "strongly condemned" the expulsion.'),
        (
            "",
            "The World Health Organization (WHO) - Europe's main adviser - declared an emergency.",
        ),
    ],
)
def test_datelines_are_cut_and_subjects_are_not(dateline, sentence):
    assert robo_cli.summarize(dateline + sentence, sentences="lines").text == sentence
    deep = robo_cli.summarize("\n".join([BUS] * 9 + [dateline + sentence]), sentences="lines")
    assert deep.candidates[-1].text == dateline + sentence


@pytest.mark.parametrize(("speaker", "alone"), [("Mayor Ann Lee", True), ("she", False)])
def test_a_quotation_stands_alone_only_with_a_named_speaker(speaker, alone):
    quoted = f"``The bridge will reopen within a month,'' {speaker} said."
    text = "\n".join([*SAMPLES["en"], quoted])
    found = robo_cli.summarize(text, query="reopen month", max_sentences=1, sentences="lines")
    assert (found.text == quoted) == alone


@pytest.mark.parametrize(
    ("corpus", "split", "words"),
    [("rpm2", "dev", 100), ("multinews", "all", 100), ("opinosis", "all", 25)],
)
def test_the_reader_beats_the_paper_on_development_data(data, corpus, split, words):
    run = robo_cli.evaluate(data / corpus, split=split, words=words, preset=["paper", "reader"])
    paper, reader = (mean.value for mean in run.means("rouge2", "recall").values())
    assert reader > paper


@pytest.mark.parametrize("corpus", ["cstnews", "vietnamese-mds", "multinews"])
def test_the_reader_beats_lead_on_development_data(data, corpus):
    run = robo_cli.evaluate(data / corpus, preset="reader", method=["lexrank", "lead"])
    reader, lead = (mean.value for mean in run.means("rouge2", "f1").values())
    assert reader > lead
