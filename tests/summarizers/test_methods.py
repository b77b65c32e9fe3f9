import json
import pickle
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from itertools import combinations, pairwise

import pytest
from helpers import ARTICLES, write_all
from samples import SAMPLES, paragraph

import robo_cli
from robo_cli.corpus.catalog import DEMO
from robo_cli.documents.model import Document
from robo_cli.inputs.model import Cluster
from robo_cli.settings import Settings
from robo_cli.summarizers import METHODS
from robo_cli.summarizers.summarizer import Summarizer
from robo_cli.text.prepared import prepare
from robo_cli.text.words import words

every_method = pytest.mark.parametrize("method", [name for name in METHODS if name != "oracle"])


@every_method
@pytest.mark.parametrize(
    "text", ["a b c d e f\ng h i j k\nl m n o", "Alone.", "Cats sleep.\nDogs bark.", "x\ny\nz"]
)
def test_small_inputs_give_a_summary_within_budget(method, text):
    summary = robo_cli.summarize(text, method=method, words=10)
    assert 0 < len(summary.text.split()) <= 10
    assert all(0 <= sentence.score < float("inf") for sentence in summary.candidates)


@every_method
@pytest.mark.parametrize("balance", [0, 0.8, 1])
def test_no_sentence_comes_twice(method, balance):
    lines = ARTICLES[0].splitlines()[1:7]
    text = "\n".join([*lines, lines[0], lines[0].replace("'", "’").upper()])
    found = robo_cli.summarize(text, method=method, lambda_=balance, words=500).text
    assert found.lower().count("dans la nuit de lundi") == 1


@every_method
def test_budgets_in_sentences_and_in_both(method):
    assert len(robo_cli.summarize(ARTICLES, method=method, max_sentences=2).sentences) == 2
    both = robo_cli.summarize(ARTICLES, method=method, max_sentences=9, words=30)
    assert len(both.text.split()) <= 30


def test_lead_and_random():
    assert robo_cli.summarize(
        ARTICLES, method="lead", max_sentences=4, preset="paper"
    ).text.splitlines() == [a.splitlines()[0] for a in ARTICLES]
    first, again, other = (
        robo_cli.summarize(ARTICLES, method="random", seed=seed).text for seed in (1, 1, 2)
    )
    assert first == again != other


def test_centroid_is_the_cosine_to_the_whole_cluster():
    lines = "".join(ARTICLES).splitlines()
    expected = robo_cli.similarity_matrix(
        [" ".join(lines)], lines, measure="cosine", weights=robo_cli.idf(lines)
    )[0]
    found = robo_cli.summarize(
        ARTICLES, method="centroid", language="none", preset="paper"
    ).candidates
    assert [sentence.score for sentence in found] == pytest.approx(expected / expected.max())


def extracts(lines, budget):
    subsets = (subset for size in range(len(lines) + 1) for subset in combinations(lines, size))
    return (subset for subset in subsets if len(" ".join(subset).split()) <= budget)


def random_lines(chance, count, shortest, longest):
    return list(
        dict.fromkeys(
            " ".join(chance.choices("abcdef", k=chance.randint(shortest, longest)))
            for _ in range(count)
        )
    )


@pytest.mark.parametrize(
    ("metric", "statistic", "pooling"),
    [
        ("rouge2", "recall", "all"),
        ("rouge2", "f1", "all"),
        ("rouge2", "precision", "all"),
        ("rouge2", "f1", "best-f1"),
        ("rouge2", "recall", "best-recall"),
        ("rouge1", "f1", "all"),
    ],
)
@pytest.mark.parametrize("seed", range(12))
def test_oracle_is_the_best_of_all_extracts(seed, metric, statistic, pooling):
    chance = random.Random(seed)
    lines, references = random_lines(chance, 8, 1, 5), random_lines(chance, 3, 8, 12)
    cluster = Cluster("c", (Document("d", "\n".join(lines), "lines"),), tuple(references))
    settings = Settings(
        method="oracle",
        words=10,
        language="none",
        pooling=pooling,
        oracle_target=(metric, statistic),
    )

    def score(text):
        return getattr(robo_cli.rouge(text, references, pooling=pooling)[metric], statistic)

    best = max(score("\n".join(subset)) for subset in extracts(lines, 10))
    assert score(Summarizer(cluster).summarize(settings).text) == pytest.approx(best)


@pytest.mark.parametrize("seed", range(6))
def test_icsi_is_the_best_coverage(seed):
    lines = random_lines(random.Random(seed), 10, 10, 14)
    documents = ["\n".join(lines[n : n + 2]) for n in range(0, 10, 2)]

    def bigrams(sentences):
        return {bigram for sentence in sentences for bigram in pairwise(sentence.split())}

    weights = Counter(bigram for document in documents for bigram in bigrams(document.splitlines()))

    def coverage(sentences):
        return sum(weights[bigram] for bigram in bigrams(sentences) if weights[bigram] >= 3)

    found = robo_cli.summarize(
        documents, method="icsi", words=26, preset="paper", language="none", sentences="lines"
    )
    assert coverage(found.text.splitlines()) == max(map(coverage, extracts(lines, 26)))


def test_oracle_is_for_evaluation_only_and_marked(robo):
    assert "only evaluate" in robo.error("summarize", DEMO / "crue", "--method=oracle")
    assert "oracle (ceiling)" in robo("evaluate", "--method=all").stdout


@pytest.mark.parametrize("language", SAMPLES)
def test_best_in_every_language(language):
    assert (
        robo_cli.summarize(paragraph(language), method="best").text.splitlines()
        == SAMPLES[language]
    )


def test_best_scores_by_the_worth_of_bigrams_as_the_manual_gives_it():
    documents = [text.splitlines() for text in ARTICLES]
    lines = [line for document in documents for line in document]
    places = [
        (number, n) for number, document in enumerate(documents) for n in range(len(document))
    ]
    tokens = list(map(words, lines))
    others = robo_cli.similarity_matrix(tokens, k=2, weights=robo_cli.idf(tokens)).sum(axis=0) - 1
    central = others / others.mean()

    def weights(bigram):
        sentence_indices = [n for n, sentence in enumerate(tokens) if bigram in pairwise(sentence)]
        first, second = (
            len({places[n][0] for n, sentence in enumerate(tokens) if word in sentence})
            for word in bigram
        )
        return (
            len(sentence_indices) ** 1.05
            * (1 + min(places[n][1] for n in sentence_indices)) ** -0.26
            * (0.1 + central[sentence_indices].mean()) ** 0.76
            * (first * second) ** (0.85 / 2)
        )

    gains = [
        sum(map(weights, set(pairwise(t)))) / len(line.split())
        for t, line in zip(tokens, lines, strict=True)
    ]
    found = robo_cli.summarize(
        ARTICLES, method="best", candidates="all", language="none", sentences="lines"
    )
    assert [s.score for s in found.candidates] == pytest.approx(
        [gain / max(gains) for gain in gains], rel=1e-4
    )


def test_idf_over_documents_counts_each_document_once():
    documents = [Document("", "a b\na c", "lines"), Document("", "a d\nd e", "lines")]
    weights = prepare(documents, Settings(language="none", idf="documents")).term_weights()
    assert weights == pytest.approx(robo_cli.idf(["a b c", "a d e"]))


def test_best_keeps_near_duplicates_out():
    twin = ARTICLES[0].replace("Quelque 1 200", "Environ 1 200")
    assert (
        robo_cli.summarize([*ARTICLES, twin], method="best", words=2_000).text.count(
            "nuit de lundi"
        )
        == 1
    )


@pytest.mark.parametrize("method", ["icsi", "oracle"])
def test_the_solver_runs_on_several_threads(method):
    def summary(words):
        cluster = Cluster("c", tuple(Document("d", text) for text in ARTICLES), (ARTICLES[0],))
        return Summarizer(cluster).text(Settings(method=method, words=words))

    budgets = [20, 25, 30, 35]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(summary, budgets)) == list(map(summary, budgets))


@every_method
@pytest.mark.parametrize("preset", ["paper", "reader"])
def test_a_sentence_of_stop_words_is_a_candidate(method, preset):
    text = "It is not as it was. The river flooded the town on Monday. What was it all for?"
    summary = robo_cli.summarize(text, method=method, preset=preset, language="en", words=6)
    assert len(summary.candidates) == 3 and summary.text


def test_sentences_that_differ_by_a_sign_are_two():
    lines = [
        "It was -18 at dawn.",
        "It was 18 at dawn.",
        "IT WAS 18 AT DAWN!",
        "it was -18 at dawn",
    ]
    found = robo_cli.summarize("\n".join(lines), preset="paper", sentences="lines")
    assert found.text.splitlines() == lines[:2]


@every_method
def test_a_budget_as_a_share(method):
    total = len(" ".join(ARTICLES).split())
    share, count = (
        robo_cli.summarize(ARTICLES, method=method, words=words).text
        for words in ("20%", round(total / 5))
    )
    assert share == count and total / 10 < len(share.split()) <= round(total / 5)


@pytest.mark.parametrize("share", ["0%", "101%", "-5%", "half%", "%", "nan%"])
def test_a_wrong_share_is_refused(robo, share):
    assert "to 100%" in robo.error("summarize", DEMO / "crue", f"--words={share}")


def test_the_corpus_sets_the_budget_unless_one_is_given():
    def length(**options):
        corpus = [
            Cluster(
                "c",
                (Document("d", "a b c\n" + "".join(f"w{n}\n" for n in range(200)), "lines"),),
                words=12,
            )
        ]
        return next(
            iter(robo_cli.evaluate(corpus, metric="words", **options).means().values())
        ).value

    def counting(documents, words):
        return "word " * words

    assert [length(method="lead"), length(method="lead", words=20)] == [12, 20]
    assert length(method="lead", max_sentences=30) == 32
    assert [length(method=counting), length(method=counting, words="10%")] == [12, 20]


def test_a_summary_is_plain_data():
    summary = robo_cli.summarize({"first": ARTICLES[0], "second": ARTICLES[1]}, words=60)
    assert pickle.loads(pickle.dumps(summary)) == summary
    assert json.loads(json.dumps(asdict(summary)))["text"] == str(summary)
    for sentence in summary.sentences:
        source = ARTICLES[["first", "second"].index(sentence.document)]
        assert source.splitlines()[sentence.index] == sentence.text


@pytest.mark.parametrize(
    ("options", "notice"),
    [
        ("--method=best --lambda=0.5", "--lambda has no effect on best"),
        ("--measure=cosine --k=1", "--k has no effect on cosine"),
        ("--method=centroid --position-bias=1", "--position-bias has no effect on centroid"),
        ("--method=lead --order=reading --idf=none", "--idf has no effect on lead"),
        ("--seed=3", "--seed has no effect on lexrank"),
        ("--method=lead --idf=none", ""),
        ("--method=best", ""),
    ],
)
def test_an_ignored_option_gets_a_notice(robo, options, notice):
    said = robo("summarize", write_all("articles", ARTICLES), *options.split()).stderr
    assert said == (f"Note: {notice}\n" if notice else "")


def test_help_shows_the_readers_defaults_and_no_oracle(robo):
    text = " ".join(robo("summarize", "--help").stdout.split())
    assert "[default: reader]" in text and "[default: story]" in text and "oracle" not in text
    assert text.index("--words") < text.index("--sources") < text.index("--lambda")
