import json
import math
import random
import re
from pathlib import Path

import pytest
from helpers import ARTICLES
from samples import SAMPLES, paragraph

import robo_cli
from robo_cli.settings import Settings
from robo_cli.text.languages import (
    language_code,
    language_of,
    query_words,
    stems,
    stop_words,
)
from robo_cli.text.lexicon import codes, lexicon
from robo_cli.text.prepared import from_sentences
from robo_cli.text.words import count_words, words


@pytest.mark.parametrize("language", SAMPLES)
def test_every_language_with_no_option(language):
    budget = max(map(count_words, SAMPLES[language]))
    summary = robo_cli.summarize(paragraph(language), words=budget)
    assert summary.language == language
    assert [sentence.text for sentence in summary.candidates] == SAMPLES[language]
    assert summary.text in SAMPLES[language] and budget >= 7


@pytest.mark.parametrize(
    ("language", "first", "second"),
    [
        ("fr", "les écoles", "l'école"),
        ("de", "die Häuser", "das Haus"),
        ("ru", "и школы", "школа"),
        ("pt", "as escolas", "escola"),
        ("ar", "في المدينة", "مدينة"),
        ("hi", "के स्कूलों", "स्कूल"),
        ("zh", "的城市", "城市"),
    ],
)
def test_stop_words_and_stems(language, first, second):
    text = from_sentences([[first, second]], language).with_terms(Settings())
    ours, theirs = text.terms.to_lists()
    assert ours == theirs != []


def test_thin_evidence_and_missing_lists_leave_words_alone(robo):
    assert (
        "language is unclear"
        in robo("summarize", "-", input="Le chat dort. Le chien mange.").stderr
    )
    assert "no stop list or stemmer" in robo("summarize", "-", input=paragraph("is")).stderr
    latin = "Jaka kiša je tokom noći poplavila centar grada. "
    latin += "Ministar je rekao da će šteta biti manja nego prošle godine."
    assert language_of([latin]) in ("sr", "und")
    assert not stop_words("sr") | stop_words("is") | stop_words("und")


def test_a_language_by_code_or_name(robo):
    assert {language_code(name) for name in ("fr", "french", "Français", "fr-ca")} == {"fr"}
    assert language_code("hebrew") == "he"
    assert "did you mean french" in robo.error(
        "summarize", "-", "--language", "frensh", input="Oui."
    )


def test_an_unsure_or_transliterated_text_has_no_language():
    russian = (
        "Silnye dozhdi zatopili tsentr goroda etoy nochyu, i shkoly budut zakryty do ponedelnika."
    )
    mixed = " ".join(SAMPLES[code][0] for code in ("en", "fr", "it", "de", "pt", "es"))
    assert language_of([russian]) == language_of([mixed]) == "und"


def test_tags_and_names_of_several_words():
    names = ["pt_BR", "zh-Hant", "Tiếng Việt", "nb", "none"]
    assert list(map(language_code, names)) == ["pt", "zh", "vi", "no", "und"]


def test_no_opening_or_repetition_decides_the_language():
    assert language_of([f"{SAMPLES['en'][0]} {article}" for article in ARTICLES] * 50) == "fr"
    assert language_of([paragraph("pt") * 300]) == "pt"
    assert language_of([paragraph("de").upper() + "\0\x1b\ud800"]) == "de"
    assert language_of(["12 345 " * 50]) == language_of([]) == language_of([""]) == "und"


@pytest.mark.parametrize(
    ("language", "function_words", "content_words"),
    [
        ("en", "the of didn't we've said", "fire bill world new home found open first year"),
        ("fr", "le l'on qu'il étaient", "état personne premier nouveau droit"),
        ("es", "el de según", "estado trabajo tiempo gobierno"),
        ("pt", "o da às não", "estado grupo trabalho tempo"),
        ("ro", "și şi în să după", "timp om oraș"),
        ("uk", "і на не що в", "рік людина час"),
        ("vi", "của và những", "người nhà nước"),
        ("zh", "的 这 這 我們 為 與", "政府 問題"),
        ("pl", "i w się", "miasto"),
        ("ko", "그리고", "사람들 결론을"),
    ],
)
def test_stop_lists_hold_function_words_only(language, function_words, content_words):
    assert set(words(function_words)) <= stop_words(language)
    assert stop_words(language).isdisjoint(words(content_words))


@pytest.mark.parametrize(
    ("language", "query", "expected"),
    [
        ("en", "How much did the campaign cost? Describe the fire.", "campaign cost fire"),
        ("fr", "Combien coûte l'école ?", "coûte école"),
        ("vi", "Vé giá bao nhiêu?", "vé giá"),
        ("und", "How much for a ticket?", "for a ticket"),
    ],
)
def test_what_a_query_is_about(language, query, expected):
    assert query_words(query, language) == expected.split()


@pytest.mark.parametrize(
    "forms",
    ["대구 대구에는 대구가 대구에서도", "제주도 제주도의 제주도에", "학교 학교들은", "국가 국가는"],
)
def test_korean_particles_are_cut(forms):
    [stem] = set(stems(forms.split(), "ko"))
    assert len(stem) >= 2


@pytest.mark.parametrize("code", codes())
def test_a_lexicon_is_written_as_it_is_read(code):
    assert language_code(code) == code
    known = lexicon(code)
    for name in known._fields:
        value = getattr(known, name)
        if isinstance(value, tuple):
            assert not any(re.match(pattern, "") for pattern in value)
    listed = [*known.stop_words, *known.question_words, *known.negations, *known.numbers]
    listed += [*known.anaphors, *known.not_only, *known.chat_words]
    assert [word for word in listed if words(word) != [word]] == []


def test_three_glances_never_differ_from_the_full_sample(data, monkeypatch):
    names = "rpm2", "multinews", "cstnews", "vietnamese-mds", "multiling2011-sample"
    corpora = [robo_cli.read_corpus(data / name, split="all") for name in names]
    by_corpus = [[text for cluster in corpus for text in cluster.texts] for corpus in corpora]
    clusters = [[text] for texts in by_corpus for text in texts]
    chance = random.Random(0)
    for _ in range(1_000):  # These mix two languages.
        two = chance.sample(by_corpus, 2)
        clusters.append([chance.choice(texts)[: chance.randrange(300, 4_000)] for texts in two])
    found = list(map(language_of, clusters))
    monkeypatch.setattr("robo_cli.text.languages._MIN_GLANCED_LENGTH", math.inf)
    assert found == list(map(language_of, clusters))


def test_one_cluster_in_another_language_keeps_it_in_a_large_corpus():
    english, french = (" ".join([paragraph(code)] * 12) for code in ("en", "fr"))
    corpus = [
        {"documents": [french if n == 270 else english], "references": ["a"]} for n in range(300)
    ]
    robo_cli.evaluate(corpus, method="lead", output="out")
    [stored] = Path("out").rglob("summaries.jsonl")
    languages = [json.loads(line)["language"] for line in stored.read_text("utf-8").splitlines()]
    assert languages == ["en"] * 270 + ["fr"] + ["en"] * 29
