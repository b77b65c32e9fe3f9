"""What the reader brings: documents already read, and a question."""

from dataclasses import replace

import pytest
from helpers import ARTICLES, write, write_all

import robo_cli
from robo_cli.corpus.catalog import DEMO
from robo_cli.text.sentences import split_sentences

with_context = pytest.mark.parametrize("method", ["lexrank", "best"])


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
def test_a_query_needs_context_the_summary(method, query, answer):
    plain, leaning = (
        robo_cli.summarize(ARTICLES, method=method, words=40, query=q).text for q in (None, query)
    )
    assert answer in leaning and answer not in plain


def test_context_is_never_ignored_in_silence(robo):
    folder = DEMO / "crue"
    assert "lexrank, best" in robo.error("summarize", folder, "--method=lead", "--query=digue")
    assert "lexrank, best" in robo.error("summarize", folder, "--method=icsi", "--known", folder)
    assert "no content word of the query" in robo("summarize", folder, "--query=girafe").stderr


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


@with_context
@pytest.mark.parametrize(
    ("old", "new"), [("-18", "18"), ("$40", "€40"), ("5%", "5"), ("< 5", "> 5")]
)
def test_a_changed_sign_is_news(method, old, new):
    known, changed = (f"The harbour cold store reported {x} on Monday night." for x in (old, new))
    text = f"{changed} The manager will speak to the council about the roof."
    options = {"method": method, "language": "en"}
    assert robo_cli.summarize(text, known=known, **options).candidates == (
        robo_cli.summarize(text, **options).candidates
    )
    assert changed not in robo_cli.summarize(text, known=changed, **options).text


def test_a_reworded_sentence_keeps_a_fifth_of_its_score():
    known = "Rescuers found the missing farmers alive near the broken dam in the flooded valley."
    text = f"{known.replace('near', 'under')} The council will meet again on Friday."
    found = robo_cli.summarize(text, known=known, preset="paper", language="en").candidates
    assert [sentence.score for sentence in found] == pytest.approx([0.2, 1], abs=1e-4)


def test_a_baseline_reads_neither_a_clusters_query_nor_its_known_documents():
    plain = {"documents": ARTICLES, "references": ARTICLES[:1]}
    without, given = (
        robo_cli.evaluate([row], method=["centroid", "lead"]).means()
        for row in (plain, plain | {"query": "ligne de train", "known": ARTICLES[:2]})
    )
    assert without == given


@with_context
def test_news_is_kept_when_it_needs_context_on_a_known_sentence(method):
    old, new = "Mayor Ann Lee toured the flooded streets.", "She resigned later on the same day."
    text = f"PARIS (AFP) - {old} {new} The council will meet again on Friday."
    found = robo_cli.summarize(text, known=f"PARIS (AFP) - {old}", method=method, language="en")
    assert new in found.text and old not in found.text


@with_context
def test_question_words_attract_nothing(method):
    text = (
        "The town launched a road safety campaign on Monday. The campaign has drawn much attention "
        "online. The council paid an agency 90,000 pounds for the posters. Critics say the "
        "campaign is much too gloomy. The campaign runs until June."
    )
    asking, naming = (
        robo_cli.summarize(text, method=method, max_sentences=1, query=query)
        for query in ("How much did the campaign cost?", "campaign cost")
    )
    plain = robo_cli.summarize(text, method=method, max_sentences=1)
    assert asking == naming and ("much" not in asking.text or asking.text == plain.text)


@with_context
def test_a_korean_query_finds_a_word_with_its_particle(method):
    lines = [
        "부산에서 여객선이 강풍 때문에 운항을 멈췄다.",
        "인천은 아침부터 짙은 안개가 끼어 항공편이 늦어졌다.",
        "제주도의 학교들은 오늘 하루 문을 닫았다.",
        "대구에는 오후 늦게 많은 비가 내렸다.",
        "광주가 새로운 도서관을 다음 달에 연다.",
    ]
    found = robo_cli.summarize("\n".join(lines), method=method, query="대구", max_sentences=1)
    assert found.text == lines[3]


@with_context
def test_an_answer_comes_with_the_sentence_that_it_needs_context_on(method):
    answer = ["A farmer lost his whole flock of geese.", "He puts the bill at 9,000 pounds."]
    text = " ".join(
        [*(f"The river flooded district {n} on day {n + 10}." for n in range(9)), *answer]
    )
    found = robo_cli.summarize(text, method=method, query="What is the bill?", max_sentences=2)
    assert found.text.splitlines() == answer


def test_a_long_question_that_every_document_is_about_barely_needs_context():
    query = (
        "La crue de l'Orvanne à Saint-Aubrac. Décrivez ses causes, son ampleur et ses suites, "
        "ainsi que les réactions des habitants, les mesures prises et les problèmes rencontrés."
    )
    plain, asked = (robo_cli.summarize(ARTICLES, query=q).candidates for q in (None, query))
    for before, after in zip(plain, asked, strict=True):
        assert 0 <= after.score - before.score < (0.35 if "Orvanne" in before.text else 0.05)


@with_context
def test_a_headline_finds_its_document_among_others(method):
    others = [file.read_text("utf-8") for file in sorted(DEMO.glob("[thv]*/depeche-*.txt"))]
    documents = {"flood": ARTICLES[0]} | {str(n): text for n, text in enumerate(others)}
    plain, asked = (
        [s.document for s in robo_cli.summarize(documents, method=method, query=q).sentences]
        for q in (None, ARTICLES[0].splitlines()[0])
    )
    assert "flood" not in plain and asked.count("flood") >= 2


@with_context
def test_a_quoted_opening_changes_nothing_in_one_story(method):
    plain = robo_cli.summarize(ARTICLES, method=method)
    for query in ARTICLES[0].splitlines()[:2]:
        assert robo_cli.summarize(ARTICLES, method=method, query=query) == plain


@with_context
def test_one_long_review_on_the_question_does_not_silence_the_others(method):
    long = "Battery life is poor. " + " ".join(
        f"We tried setting {n} of the screen." for n in range(5)
    )
    answers = ["Battery life halves in cold weather.", "Expect nine hours of battery life indoors."]
    others = [f"The screen is bright in room {n}." for n in range(20)]
    found = robo_cli.summarize(
        [long, *others, *answers], method=method, query="battery life", max_sentences=3
    )
    assert sum("attery life" in line for line in found.text.splitlines()) >= 2


def test_a_clusters_own_query_is_used_unless_replaced_or_ignored(robo):
    folder = write_all("corpus/flood", ARTICLES)
    write(folder / "query.txt", "Que devient la ligne de train ?")
    write(folder / "references" / "a.txt", ARTICLES[0])
    arguments = "summarize", "corpus", "--cluster=flood", "--words=40"
    assert "ligne de train" in robo(*arguments).stdout
    assert "ligne de train" not in robo(*arguments, "--cluster-query=ignore").stdout
    assert "ligne de train" not in robo(*arguments, "--query=dégâts").stdout


def recalls(corpus, words=100):
    options = {"preset": "reader", "cluster_query": ["ignore", "use"], "metric": "rouge2"}
    run = robo_cli.evaluate(corpus, words=words, **options)
    return [mean.value for mean in run.means().values()]


def test_questions_gain_on_squality(data):
    ignoring, using = recalls(data / "squality", words=250)  # about its references' length
    assert using > 1.05 * ignoring


def test_an_opening_as_the_query_costs_nothing_on_multi_news(data):
    clusters = robo_cli.read_corpus(data / "multinews")
    ignoring, using = recalls(
        [replace(c, query=split_sentences(c.texts[0], "en", "auto")[0]) for c in clusters]
    )
    assert using > 0.99 * ignoring


def test_best_ignores_a_topic_that_every_document_is_about():
    topic = "La crue de l'Orvanne. Décrivez les évacuations et les dégâts. Incluez les routes."
    plain, asked = (robo_cli.summarize(ARTICLES, method="best", query=q) for q in (None, topic))
    assert asked.candidates == plain.candidates
    pointed = robo_cli.summarize(ARTICLES, method="best", query="ligne de train")
    assert pointed.candidates != plain.candidates
