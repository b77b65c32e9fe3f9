"""Errors that are planted in real articles are caught, and harmless changes of form are not.

Run with -s to print the rates of docs/checking.md.
"""

import random
import re
from functools import cache
from typing import NamedTuple

import pytest

import robo_cli
from robo_cli.text.sentences import split_sentences

pytestmark = pytest.mark.slow
SAMPLE = 200


class Language(NamedTuple):
    corpus: str
    negation: str  # a pattern, whose group stays when the negation is dropped
    pronoun: str
    range: str
    label: str
    refusal: str
    units: tuple[str, ...]


LANGUAGES = {
    "en": Language(
        "multinews",
        r"\b(is|are|was|were|has|have|had|will|would|could)(?: not|n['’]t)\b",
        r"^(?:He|She|They|It)\b",
        r"\b(?:between )?(\d+) (?:to|and) (\d+)\b",
        "Public Response",
        "I'm sorry, I can't help with that.",
        ("miles", "percent", "years", "hours", "dollars"),
    ),
    "fr": Language(
        "rpm2",
        r"\bn(?:e |['’])(\w+) pas\b",
        r"^(?:Il|Elle|Ils|Elles)\b",
        r"\b(?:entre )?(\d+) (?:à|et) (\d+)\b",
        "Réaction Publique",
        "Désolé, je ne peux pas vous aider.",
        ("kilomètres", "euros", "ans", "heures", "dollars"),
    ),
    "es": Language(
        "basse-es/basse-es.jsonl",
        r"\bno (?!s[oó]lo|obstante)(\w+)",
        r"^(?=No \w)",  # Spanish leaves its pronoun out.
        r"\b(?:entre )?(\d+) (?:a|y) (\d+)\b",
        "Respuesta Pública",
        "Lo siento, no puedo ayudar con eso.",
        ("kilómetros", "euros", "años", "horas", "dólares"),
    ),
}
NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]{3,}(?: [A-Z][a-z]{3,})?(?=[,.]| [a-z])")


class Planting(NamedTuple):
    language: Language
    sentence: str
    article: str
    other: list[str]  # the sentences of an article on another subject
    chance: random.Random


def foreign(p):
    plain = [s for s in p.other if s[1:] == s[1:].lower() and not re.search(r"\d", s)]
    return plain and p.chance.choice(plain)


def refused(p):
    return p.language.refusal


def without_negation(p):
    dropped, count = re.subn(p.language.negation, r"\1", p.sentence, count=1, flags=re.IGNORECASE)
    return count and dropped[0].upper() + dropped[1:]


def turned_round(p):
    first, comma, second = (without_negation(p) or "").rstrip(".").partition(", ")
    if comma and min(len(first.split()), len(second.split())) >= 3:
        return f"{second[0].upper()}{second[1:]}, {first[0].lower()}{first[1:]}."
    return None


def pronoun_spelled_out(p):
    names = NAME.findall(p.article.partition(p.sentence)[0])
    if names and (pronoun := re.match(p.language.pronoun, p.sentence)) and without_negation(p):
        rest = without_negation(p)[pronoun.end() :].strip()
        return f"{names[-1]} {rest[0].lower()}{rest[1:]}"
    return None


def other_number(p):
    if number := re.search(r"(?<= )[1-9]\d{1,2}(?= [a-z])", p.sentence):
        wrong = str(int(number[0]) * 3 + 7)
        return wrong not in p.article and p.sentence.replace(f" {number[0]} ", f" {wrong} ", 1)
    return None


def other_name(p):
    names = [
        n for n in NAME.findall(" ".join(p.other)) if not re.search(n.replace(" ", "|"), p.article)
    ]
    return names and NAME.search(p.sentence) and NAME.sub(p.chance.choice(names), p.sentence, 1)


def other_unit(p):
    for unit, wrong in zip(p.language.units, p.language.units[1:], strict=False):
        if re.search(rf"\d {unit}\b", p.sentence):
            return re.sub(rf"(?<=\d ){unit}\b", wrong, p.sentence, count=1)
    return None


def labelled(p):
    form = p.chance.choice(["- **{}:** {}", "**{}**: {}", "{}: {}", "## {}\n\n{}", "**{}**\n\n{}"])
    return form.format(p.language.label, p.sentence)


def in_markdown(p):
    first, second, rest = p.sentence.split(" ", 2)
    form = p.chance.choice(["- {} **{}** {}", "1. {} _{}_ {}", "> {} [{}](https://example.org) {}"])
    return second.isalpha() and form.format(first, second, rest)


def cited(p):
    return p.sentence[:-1] + p.chance.choice([" [1].", ".[2][3]", " [Source 2].", "【4†source】."])


def as_range(p):
    shortened, count = re.subn(p.language.range, r"\1–\2", p.sentence)
    return count and shortened


# Each change, with the least and the most of its sentences that may be `unsupported`.
PLANTS = {
    "A sentence from another article, with no name or number": (foreign, 0.9, 1),
    "A refusal": (refused, 0.9, 1),
    'A dropped "not"': (without_negation, 0.8, 1),
    "The same, with the clauses turned round": (turned_round, 0.8, 1),
    "The same, with a pronoun spelled out": (pronoun_spelled_out, 0.8, 1),
    "Another number": (other_number, 0.8, 1),
    "Another name": (other_name, 0.8, 1),
    "Another unit": (other_unit, 0.8, 1),
    'A quotation under a label such as "Public Response"': (labelled, 0, 0.02),
    "A quotation in Markdown": (in_markdown, 0, 0.02),
    "A quotation with a citation": (cited, 0, 0.02),
    'A range written as "5–10"': (as_range, 0, 0.02),
}


@cache
def articles(data, code):
    """Each article's cluster, its text, and its sentences of ordinary length."""
    found = []
    for number, cluster in enumerate(
        robo_cli.read_corpus(data / LANGUAGES[code].corpus, split="all")
    ):
        for document in cluster.documents:
            sentences = split_sentences(document.text, code, document.form)
            ordinary = [s for s in sentences if 8 <= len(s.split()) <= 45 and s[0].isupper()]
            if len(ordinary) >= 3 and len(sentences) < 200:
                found.append((number, document, [s for s in ordinary if s.endswith(".")]))
    return found


def planted(data, code, plant):
    chance, every = random.Random(0), articles(data, code)
    places = [(*article[:2], sentence) for article in every for sentence in article[2]]
    found = {}
    for cluster, document, sentence in chance.sample(places, len(places)):
        other_cluster, _, other = chance.choice(every)
        planting = Planting(LANGUAGES[code], sentence, document.text, other, chance)
        if other_cluster != cluster and (summary := plant(planting)):
            found[summary, document.text] = document
        if len(found) == SAMPLE:
            break
    return found


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("kind", PLANTS)
def test_the_rate_of_each_planted_change(data, kind, code):
    plant, least, most = PLANTS[kind]
    cases = planted(data, code, plant)
    verdicts = [robo_cli.check(s, one, language=code).verdict for (s, _), one in cases.items()]
    rate = verdicts.count("unsupported") / len(verdicts)
    print(f"\n{kind} | {code} | {rate:.1%} of {len(verdicts)}")
    assert least <= rate <= most
    assert not least or "supported" not in verdicts
