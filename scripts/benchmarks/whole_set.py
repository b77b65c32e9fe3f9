"""The jobs on which users wait: a test set of CNN/DailyMail's size, through whole processes.

An article is a passage of a Multi-News cluster, with a sentence on each line. Each starts at
another place or has another length, so no two are alike.
"""

import json
import random
import shutil
import sys
from itertools import cycle, islice

import pyarrow
import pyarrow.parquet
from common import DATA

import robo_cli
from benchmarks.tools import ROBO, against, fastest, in_turns
from robo_cli.text.sentences import split_sentences

COUNT = 11_490
TRAINING_COUNT = 287_000
_SHORTEST, _LONGEST = 330, 970  # words of an article
_PYTHON = sys.executable, "-c"
_READ = "import json, sys; rows = [json.loads(line) for line in open(sys.argv[1])]\n"
_LEAD_SCRIPT = f"""{_READ}
import sentencex
from rouge_score.rouge_scorer import RougeScorer
scorer = RougeScorer(["rouge1", "rouge2"])
leads = [" ".join(sentencex.segment("en", row["article"])[:3]) for row in rows]
scores = [scorer.score(row["reference"], lead) for row, lead in zip(rows, leads)]
"""
_LEXRANK_SCRIPT = f"""{_READ}
import sentencex
from lexrank import STOPWORDS, LexRank
from rouge_score.rouge_scorer import RougeScorer
scorer = RougeScorer(["rouge1", "rouge2"])
for row in rows[::20]:
    sentences = sentencex.segment("en", row["article"])
    ranker = LexRank([[sentence] for sentence in sentences], stopwords=STOPWORDS["en"])
    scorer.score(row["reference"], " ".join(ranker.get_summary(sentences, 3, threshold=None)))
"""
_CHRF_SCRIPT = f"""{_READ}
from fastchrf import pairwise_chrf
pairwise_chrf([[row["summary"]] for row in rows], [[row["reference"]] for row in rows])
"""
_NOVELTY_SCRIPT = f"""{_READ}
import re
from itertools import pairwise
for row in rows:
    known = set(pairwise(re.findall(r"\\w+", row["article"].lower())))
    bigrams = list(pairwise(re.findall(r"\\w+", row["summary"].lower())))
    sum(bigram not in known for bigram in bigrams) / len(bigrams)
"""
# No corpus here is Japanese, so its sentences are put together from these model-written words.
_NOUNS = """政府 首相 警察 住民 企業 大学 病院 市場 選挙 地震 台風 会議 計画 予算 価格 技術 研究
事故 調査 被害 支援 改革 輸出 観光 鉄道 空港 学校 東京 大阪 北海道 専門家 委員会 エネルギー
システム サービス ワクチン データ メディア 子ども 高齢者""".split()
_PARTICLES = "は が を に で と の から について によって".split()
_ENDINGS = "発表した 明らかにした 続いている 求めている 決まった 増えている 始まる 伝えた".split()


def _english_rows():
    chance, seen = random.Random(0), set()
    clusters = [
        [s for text in cluster.texts for s in split_sentences(text, "en") if len(s) < 400]
        for cluster in robo_cli.read_corpus(DATA / "multinews/multinews.jsonl", split="all")
    ]
    for sentences in cycle(one for one in clusters if len(one) >= 50):
        words, article = chance.randrange(_SHORTEST, _LONGEST), []
        for sentence in islice(cycle(sentences), chance.randrange(len(sentences)), None):
            article.append(sentence)
            if (words := words - len(sentence.split())) <= 0:
                break
        if (text := "\n".join(article)) not in seen:
            seen.add(text)
            summary, reference = _rewritten(article, chance), _rewritten(article, chance)
            yield {"id": len(seen), "article": text, "summary": summary, "reference": reference}


def _rewritten(article, chance):
    """Three sentences, each of which joins the halves of two of the article's."""
    sentences = []
    for _ in range(3):
        first, second = (chance.choice(article).split() for _ in range(2))
        sentences.append(" ".join(first[: len(first) // 2] + second[len(second) // 2 :]))
    return " ".join(sentences)


def _japanese_rows():
    chance = random.Random(0)

    def sentence():
        phrases = (chance.choice(_NOUNS) + chance.choice(_PARTICLES) for _ in range(8))
        return "".join(phrases) + chance.choice(_ENDINGS) + "。"

    while True:
        shared = sentence()
        yield {name: sentence() + shared + sentence() for name in ("summary", "reference")}


def _write(path, rows):
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")
    return path


def _evaluating(table):
    evaluate = ROBO, "evaluate", "--corpus", table, "--max-sentences=3"
    lead, script = [*evaluate, "--method=lead"], [*_PYTHON, _LEAD_SCRIPT, table]
    ours, kernel, theirs = in_turns(lead, [*lead, "--rouge-engine=kernel"], script, rounds=2)
    job = f"evaluate, {COUNT:,} articles, lead"
    yield against(job, ours, "A sentencex and rouge-score script", theirs, 1)
    yield against("The same, --rouge-engine kernel", kernel, "That script", theirs, 1)
    ours, theirs = in_turns(evaluate, [*_PYTHON, _LEXRANK_SCRIPT, table], rounds=1)
    peer = "That script with the lexrank package, scaled from 5% of rows"
    yield against("evaluate, the same articles, lexrank", ours, peer, 20 * theirs, 2)


def _scoring(table, summaries):
    chrf = [ROBO, "score", summaries, "--metric=chrf"]
    ours, theirs = in_turns(chrf, [*_PYTHON, _CHRF_SCRIPT, summaries], rounds=3)
    job = f"score, {COUNT:,} summaries, chrf"
    yield against(job, ours, "A fastchrf script, on all cores", theirs, 2)
    novelty = [ROBO, "score", table, "--metric=novelty"]
    ours, theirs = in_turns(novelty, [*_PYTHON, _NOVELTY_SCRIPT, table], rounds=3)
    yield against("The same, novelty", ours, "A script with sets of bigrams", theirs, 2)
    support = [ROBO, "score", table, "--metric=support"]
    ours, theirs = in_turns([ROBO, "check", table], support, rounds=1)
    yield against("check, the same summaries", ours, "score --metric support", theirs, 1)


def _japanese(scratch):
    table = _write(scratch / "japanese.jsonl", islice(_japanese_rows(), COUNT))
    command = [ROBO, "score", table]
    ours, theirs = in_turns(command, [*command, "--rouge-tokens=characters"], rounds=3)
    job = f"score, {COUNT:,} summaries in Japanese, ROUGE on words"
    yield against(job, ours, "Our ROUGE on characters", theirs)


def _parquet(scratch, table, every):
    hub = scratch / "hub"
    (hub / "data").mkdir(parents=True)
    columns = pyarrow.Table.from_pylist(every)
    pyarrow.parquet.write_table(columns, hub / "data/test-00000-of-00001.parquet")
    ours, theirs = in_turns([ROBO, "score", hub], [ROBO, "score", table], rounds=5)
    job = f"score, {COUNT:,} summaries and their articles in Parquet"
    yield against(job, ours, "JSON Lines", theirs, 1)
    whole = shutil.copytree(hub, scratch / "hub-with-training")
    training = pyarrow.concat_tables([columns] * round(TRAINING_COUNT / COUNT))
    pyarrow.parquet.write_table(training, whole / "data/train-00000-of-00001.parquet", COUNT)
    beside, alone = in_turns([ROBO, "score", whole], [ROBO, "score", hub], rounds=5)
    job = f"The same, beside {TRAINING_COUNT:,} training rows"
    yield against(job, beside, "The test split alone", alone, 0.9)


def _pairing(every):
    summaries, references = ([{key: row[key]} for row in every] for key in ("summary", "reference"))
    ours, theirs = fastest(
        lambda: robo_cli.score(summaries, references),
        lambda: robo_cli.score(summaries, references, pair_by="order"),
    )
    job = "robo_cli.score of two tables, with the test of their order"
    yield against(job, ours, "Without it", theirs, theirs / (theirs + 0.03))


def rows(scratch):
    every = list(islice(_english_rows(), COUNT))
    table = _write(scratch / "whole.jsonl", every)
    without_articles = ({key: row[key] for key in ("id", "summary", "reference")} for row in every)
    yield from _evaluating(table)
    yield from _scoring(table, _write(scratch / "pairs.jsonl", without_articles))
    yield from _japanese(scratch)
    yield from _parquet(scratch, table, every)
    yield from _pairing(every)
