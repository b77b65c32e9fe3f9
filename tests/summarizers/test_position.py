"""Where position counts."""

import random
from pathlib import Path

import pytest
from helpers import ARTICLES, write

import robo_cli


def scores(text, **options):
    found = robo_cli.summarize(text, language="en", **options).candidates
    return {sentence.text: sentence.score for sentence in found}


def reviews(count, subjects):
    chance = random.Random(0)
    parts = ["lid", "handle", "spout", "cord", "switch", "filter", "base", "light"]
    faults = ["broke", "leaked", "rattled", "melted", "worked", "stuck"]
    return [
        f"{chance.choice(subjects)} {chance.choice(parts)} {chance.choice(faults)} on day {day}."
        for day in range(count)
    ]


@pytest.mark.parametrize("count", [12, 200])
def test_position_does_not_count_in_a_list_of_reviews(count):
    text = "\n".join(reviews(count, ["My", "The"]))
    assert scores(text) == pytest.approx(scores(text, position_bias=0))


def test_position_counts_in_news():
    news = ARTICLES[0]
    assert scores(news) != pytest.approx(scores(news, position_bias=0), abs=0.05)


def test_position_hardly_counts_in_opinosis(data):
    clusters = robo_cli.read_corpus(data / "opinosis")
    usual, unbiased = (
        [robo_cli.summarize(cluster.documents, **options).text for cluster in clusters]
        for options in ({}, {"position_bias": 0})
    )
    assert len(usual) == 51 and sum(map(str.__eq__, usual, unbiased)) >= 48


def section(topic):
    return " ".join(f"The {topic} survey found fault {topic}{n} in the ferry." for n in range(15))


POINT = "The survey found that the faults of the ferry are too many to mend."


@pytest.mark.parametrize(
    ("heading", "is_last"),
    [("Executive summary", False), ("Abstract", False), ("5. Conclusions and next steps", True)],
)
def test_a_long_document_prefers_its_own_summary(heading, is_last):
    def report(name):
        sections = [f"## {topic}\n\n{section(topic)}" for topic in ("hull", "deck", "engine")]
        sections.insert(3 if is_last else 1, f"## {name}\n\n{POINT}")
        return write("a.md", "\n\n".join(sections))

    assert scores(report(heading))[POINT] > 1.2 * scores(report("Remarks"))[POINT]
    assert is_last or POINT in robo_cli.summarize(report(heading), max_sentences=2).text


def test_a_sections_opening_counts_as_an_opening():
    write("a.md", "\n\n".join(f"## {t}\n\n{section(t)}" for t in ("hull", "deck", "engine")))
    found = [score for text, score in scores(Path("a.md")).items() if "engine survey" in text]
    assert found[0] > 1.1 * found[-1]


def test_the_summaries_of_real_papers_come_mostly_from_their_abstracts(data):
    for name in "datta-2010.pdf", "tully-2010.pdf":
        summary = robo_cli.summarize(data / "papers" / name)
        end = next(s.index for s in summary.candidates if s.text.endswith("Introduction"))
        assert sum(s.index < end for s in summary.sentences) > len(summary.sentences) / 2
