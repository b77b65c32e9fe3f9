import random
from collections import Counter
from itertools import combinations, pairwise

import pytest
from helpers import ARTICLES, write_all
from samples import SAMPLES, paragraph

import robo_cli
from robo_cli.corpus.catalog import DEMO
from robo_cli.corpus.model import Cluster, Document
from robo_cli.settings import Settings
from robo_cli.summarizers import METHODS
from robo_cli.summarizers.summarizer import Summarizer

every_method = pytest.mark.parametrize("method", [name for name in METHODS if name != "oracle"])
with_context = pytest.mark.parametrize("method", ["lexrank", "best"])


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
    assert robo_cli.summarize(ARTICLES, method="lead", max_sentences=4).text.splitlines() == [
        a.splitlines()[0] for a in ARTICLES
    ]
    first, again, other = (
        robo_cli.summarize(ARTICLES, method="random", seed=seed).text for seed in (1, 1, 2)
    )
    assert first == again != other


def test_centroid_is_the_cosine_to_the_whole_cluster():
    lines = "".join(ARTICLES).splitlines()
    expected = robo_cli.similarity_matrix(
        [" ".join(lines)], lines, measure="cosine", weights=robo_cli.idf(lines)
    )[0]
    found = robo_cli.summarize(ARTICLES, method="centroid", language="none").candidates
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


@pytest.mark.parametrize("seed", range(12))
def test_oracle_is_the_best_of_all_extracts(seed):
    chance = random.Random(seed)
    lines, references = random_lines(chance, 8, 1, 5), random_lines(chance, 3, 8, 12)
    cluster = Cluster("c", (Document("d", "\n".join(lines), "lines"),), tuple(references))
    found = Summarizer(cluster).summarize(Settings(method="oracle", words=10, language="none")).text

    def recall(text):
        return robo_cli.rouge(text, references)["rouge2"].recall

    assert recall(found) == max(recall("\n".join(subset)) for subset in extracts(lines, 10))


@pytest.mark.parametrize("seed", range(6))
def test_icsi_is_the_best_coverage(seed):
    lines = random_lines(random.Random(seed), 10, 10, 14)
    documents = ["\n".join(lines[n : n + 2]) for n in range(0, 10, 2)]

    def bigrams(sentences):
        return {bigram for sentence in sentences for bigram in pairwise(sentence.split())}

    worth = Counter(bigram for document in documents for bigram in bigrams(document.splitlines()))

    def coverage(sentences):
        return sum(worth[bigram] for bigram in bigrams(sentences) if worth[bigram] >= 3)

    found = robo_cli.summarize(
        documents, method="icsi", words=26, language="none", sentences="lines"
    )
    assert coverage(found.text.splitlines()) == max(map(coverage, extracts(lines, 26)))


def test_oracle_is_for_evaluation_only_and_marked(robo):
    assert "only evaluate" in robo.error("summarize", DEMO / "crue", "--method=oracle")
    assert "oracle (ceiling)" in robo("evaluate", "--method=all").stdout


def test_best_keeps_out_what_does_not_read_alone():
    core = "la crue de l'Orvanne a inondé Saint-Aubrac où 1 200 habitants ont été évacués"
    unfit = [
        f"Il dit que {core}.",
        f"« Oui, {core}.",
        f"« Hélas, {core} », a-t-elle dit.",
        f'"Ce matin, {core}."',
        f"Lire aussi : {core}.",
        f"Selon eux, {core}",
        f"et {core}.",
        f"Pourquoi {core} ?",
        "Par Notre Envoyé À Saint-Aubrac.",
    ]
    dated = f"SAINT-AUBRAC (Agence) - Mardi soir, {core}."
    found = robo_cli.summarize(
        [*ARTICLES, "\n".join([dated, *unfit])], method="best", words=2_000, sentences="lines"
    )
    chosen = found.text.splitlines()
    assert not set(chosen) & {*unfit, dated}
    assert f"Mardi soir, {core}." in chosen
    assert sum(not line.endswith(".") for line in chosen) <= 1


@pytest.mark.parametrize("language", SAMPLES)
def test_best_in_every_language(language):
    assert (
        robo_cli.summarize(paragraph(language), method="best").text.splitlines()
        == SAMPLES[language]
    )


def test_best_keeps_near_duplicates_out():
    twin = ARTICLES[0].replace("Quelque 1 200", "Environ 1 200")
    assert (
        robo_cli.summarize([*ARTICLES, twin], method="best", words=2_000).text.count(
            "nuit de lundi"
        )
        == 1
    )


@with_context
def test_known_documents_are_not_repeated(robo, method):
    old = ARTICLES[0].replace("4 heures du matin", "quatre heures du matin")
    arguments = "summarize", write_all("new", ARTICLES), "--method", method, "--words=2000"
    assert "à 4 heures" in robo(*arguments).stdout
    found = robo(*arguments, "--known", write_all("old", [old])).stdout.splitlines()
    # The one exception brings a number that the known text lacks.
    assert [line for line in found if line in ARTICLES[0]] == [ARTICLES[0].splitlines()[2]]
    nothing = robo(*arguments, "--known=new")
    assert not nothing.stdout and "only repeats the known documents" in nothing.stderr


@with_context
@pytest.mark.parametrize(
    ("query", "answer"),
    [("Combien coûtent les dégâts ?", "40 millions"), ("train", "ligne de train")],
)
def test_a_query_leans_the_summary(method, query, answer):
    plain, leaning = (
        robo_cli.summarize(ARTICLES, method=method, words=40, query=q).text for q in (None, query)
    )
    assert answer in leaning and answer not in plain


def test_context_is_never_ignored_in_silence(robo):
    folder = DEMO / "crue"
    assert "lexrank, best" in robo.error("summarize", folder, "--method=lead", "--query=digue")
    assert "lexrank, best" in robo.error("summarize", folder, "--method=icsi", "--known", folder)
    assert "no telling word of the query" in robo("summarize", folder, "--query=girafe").stderr


@with_context
@pytest.mark.parametrize(
    ("old", "new"),
    [("to 5", "to 12"), ("two", "nine"), ("has", "has not"), ("alive", "dead"), ("near", "under")],
)
def test_a_changed_fact_is_news(method, old, new):
    known = (
        "On March 12 the toll rose to 5 in the flooded valley, where the mayor has resigned and "
    )
    known += "rescuers found two missing farmers alive near the broken dam."
    changed = known.replace(f" {old} ", f" {new} ")
    assert robo_cli.summarize(changed, known=known, method=method, language="en").text == changed


def test_a_query_word_that_is_on_the_stop_list_counts():
    text = (
        "A flood hit the town on Monday.\nThe flood closed the town.\nA fire broke out on Monday."
    )
    assert (
        "fire"
        in robo_cli.summarize(text, query="fire on Monday", max_sentences=1, language="en").text
    )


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
    assert (
        robo_cli.summarize(dateline + sentence, method="best", sentences="lines").text == sentence
    )


@pytest.mark.parametrize(("speaker", "kept"), [("Mayor Ann Lee", True), ("she", False)])
def test_best_quotes_only_a_named_speaker(speaker, kept):
    quoted = f"``The bridge will reopen within a month,'' {speaker} said."
    text = "\n".join([*SAMPLES["en"], quoted])
    assert (quoted in robo_cli.summarize(text, method="best", sentences="lines").text) == kept
