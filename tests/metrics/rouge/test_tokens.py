"""What ROUGE takes for a token, a stem and a sentence."""

import random

import pytest
from nltk.stem.porter import PorterStemmer

import robo_cli
from robo_cli import RoboError, rouge
from robo_cli._kernel.porter import porter_stems
from robo_cli.metrics.rouge.tokens import scored_parts, tokenize
from robo_cli.settings import Settings

SUFFIXES = """s es ies sses ed eed ied ing y ly li ational tional enci anci izer bli alli entli eli
ousli ization ation ator alism iveness fulness ousness aliti iviti biliti logi logy fully icate
ative alize iciti ical ful ness al ance ence er ic able ible ant ou ism ate iti ous ive ize e ll
at bl iz""".split()
PERLS_OWN = ["ement", "ment", "ent", "sion", "tion", "ion"]


def made_up_words(suffixes):
    chance = random.Random(0)
    for _ in range(20_000):
        stem = chance.choices("aeiouyybcdlltswxz1", k=chance.randrange(7))
        yield "".join(stem + chance.choices(suffixes, k=chance.randint(1, 2)))


def tokens(text, **settings):
    chosen = Settings.named(settings)
    return tokenize(scored_parts([text], chosen), chosen, "en").to_lists()[0]


def test_one_stemmer_is_nltks():
    words = [*made_up_words(SUFFIXES + PERLS_OWN), *PorterStemmer().pool]
    assert porter_stems(words, like_nltk=True) == list(map(PorterStemmer().stem, words))


def test_the_other_is_porters_own_but_for_its_fourth_step():
    stem = PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS).stem
    words = [word for word in made_up_words(SUFFIXES) if "ent" not in word and "ion" not in word]
    assert porter_stems(words, like_nltk=False) == list(map(stem, words))


@pytest.mark.parametrize(
    ("word", "perl", "rouge_score"),
    [
        ("environmental", "environ", "environment"),
        ("professional", "profess", "profession"),
        ("agreement", "agreem", "agreement"),
        ("children", "child", "children"),
        ("better", "well", "better"),  # It is an adjective's form first, and then an adverb's.
        ("testes", "testes", "test"),  # The verbs' list overrules the nouns' "testis".
        ("leaves", "leaf", "leav"),
        ("days", "dai", "day"),
        ("men", "men", "men"),
        ("was", "was", "was"),
    ],
)
def test_each_tools_stems(word, perl, rouge_score):
    assert tokens(word, rouge_like="perl", rouge_stem=True) == [perl]
    assert tokens(word, rouge_like="rouge-score", rouge_stem=True) == [rouge_score]
    assert tokens(word, rouge_tokens="ascii", rouge_stem=True) == [rouge_score]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, "l été 3.5 ici 北京"),
        ({"rouge_tokens": "ascii"}, "l t 3 5 i ci"),
        ({"rouge_like": "perl"}, "l t 3 5 ci"),
        ({"rouge_like": "perl", "rouge_tokens": "unicode"}, "l été 3.5 ici 北京"),
        ({"rouge_tokens": "characters"}, "l é t é 3 5 i c i 北 京"),
        ({"rouge_tokens": "spaces"}, "l'été , 3.5 i̇ci 北 京"),
    ],
)
def test_kinds_of_token(settings, expected):
    assert tokens("L'Été , 3.5\xa0İci 北 京", **settings) == expected.split()


def test_a_character_keeps_its_marks():
    assert tokens("น้ำ, कि ❤️", rouge_tokens="characters") == ["น้ำ"[:2], "ำ", "कि"]


@pytest.mark.parametrize("kind", ["unicode", "characters"])
def test_spaces_in_chinese_change_nothing(kind):
    text = "渡轮今天早上因为大风停止运行"
    for spaced in " ".join(text), "渡轮 今天早上\u3000因为  大风 停止运行":
        assert rouge(spaced, text, rouge_tokens=kind)["rouge2"].f1 == 1


@pytest.mark.parametrize("like", [None, "perl", "rouge-score"])
@pytest.mark.parametrize(
    "marked", ["<t> a b </t> <t> c d </t>", "<s>a b</s><s>c d</s>", "a b<q>c d", "a b <n> c d"]
)
def test_sentence_marks_are_breaks_and_never_words(marked, like):
    metrics = ["rouge1", "rougeL", "rougeLsum"]
    found = rouge(marked, "c d\n\na b", metric=metrics, rouge_like=like, limit_words=4)
    assert [score.f1 for score in found.values()] == [1, 0.5, 1]


def test_other_angle_brackets_stay():
    assert tokens("x <y <unk> t>") == ["x", "y", "unk", "t"]


@pytest.mark.parametrize(
    ("settings", "f1"),
    [
        ({}, 1),
        ({"sentences": "lines"}, 0.5),
        ({"rouge_like": "perl"}, 0.5),
        ({"rouge_like": "rouge-score"}, 0.5),
        ({"rouge_like": "rouge-score", "sentences": "prose"}, 1),
    ],
)
def test_how_lsum_finds_sentences(settings, f1):
    pair = "Dogs bark. Cats sleep.", "Cats sleep. Dogs bark."
    assert rouge(*pair, metric="rougeLsum", **settings)["rougeLsum"].f1 == f1


def test_the_limit_cuts_both_sides():
    assert rouge("a b x", "a b y z", limit_words=2)["rouge1"] == (1, 1, 1)
    assert rouge("我们喜欢北京", "我们喜欢上海", limit_words=2)["rouge1"].f1 == 1
    text = "a\xa0b\n c-d e f"
    assert tokens(text, limit_words=4, rouge_tokens="ascii") == list("abcde")
    assert tokens(text, limit_words=3, rouge_like="perl") == list("abcd")
    assert tokens(text, limit_words=2, rouge_like="perl") == list("ab")


def test_stemming_is_done_or_refused(caplog):
    with pytest.raises(RoboError, match="`language=`"):
        rouge("cats running", "cat runs", rouge_stem=True)
    assert rouge("cats running", "cat runs", rouge_stem=True, language="en")["rouge2"].f1 == 1
    assert rouge("écoles fermées", "école fermée", rouge_stem=True, language="fr")["rouge2"].f1 == 1
    with pytest.raises(RoboError, match="no stems"):
        rouge("a", "a", rouge_stem=True, rouge_tokens="characters")
    rouge("猫", "猫", rouge_stem=True, language="zh")
    assert "zh has no stemmer" in caplog.text


def test_scores_that_may_mislead_say_so(caplog):
    rouge("кот", "кот", rouge_tokens="ascii")
    assert "no ascii token" in caplog.text
    rouge("a", "a", rouge_like="perl", metric="rougeL")
    assert "metric rougeLsum" in caplog.text


@pytest.mark.parametrize(
    ("settings", "parts"),
    [
        ({}, "icu"),
        ({"rouge_tokens": "ascii", "rouge_engine": "kernel", "sentences": "prose"}, ""),
        ({"rouge_stem": True, "language": "en"}, "icu stemmer language"),
        ({"metric": "rougeLsum"}, "icu sentences splitter language"),
        ({"metric": "rougeLsum", "rouge_like": "perl", "rouge_stem": True}, "like sentences"),
    ],
)
def test_the_signature_names_what_decides_a_score_and_no_more(settings, parts):
    [scoring, *_] = robo_cli.score(["a"], ["a"], **settings).systems[0].scoring.values()
    assert set(scoring) == {"references", "tokens", "stem", "pooling", "limit", *parts.split()}


def test_like_a_tool_leaves_robos_summaries_alone():
    made = (robo_cli.evaluate("demo", words=40, rouge_like=like) for like in (None, "perl"))
    assert len({run.systems[0].checksum for run in made}) == 1


def test_settings_that_can_score_differently_are_signed_differently():
    choices = [
        {},
        {"limit_words": 5},
        {"limit_words": 6},
        {"pooling": "best-f1"},
        {"rouge_tokens": "spaces"},
        {"rouge_tokens": "ascii"},
        {"rouge_like": "perl"},
        {"rouge_like": "perl", "rouge_stem": True},
    ]
    assert len({robo_cli.score(["a"], ["a"], **c).signature for c in choices}) == len(choices)
