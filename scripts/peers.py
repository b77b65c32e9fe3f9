"""sumy's LexRank and the lexrank package, given ready sentences and a budget in words.

As a program, for the benchmark: peers.py sumy|lexrank FOLDER, where a line is a French sentence.
"""

import re
import sys
from pathlib import Path

LANGUAGES = {"fr": "french", "en": "english"}


class WordSplitter:
    """sumy's own needs a download from NLTK."""

    @staticmethod
    def to_words(text):
        return re.findall(r"\w+", text)


def sumy_ranking(documents, language):
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.utils import get_stop_words

    summarizer = LexRankSummarizer(Stemmer(LANGUAGES[language]))
    summarizer.stop_words = get_stop_words(LANGUAGES[language])
    model = ObjectDocumentModel(
        [Paragraph([Sentence(s, WordSplitter) for s in d]) for d in documents]
    )
    ranking = []

    def keep_ranking(rated):
        ranking.extend(info.order for info in rated)
        return []

    summarizer(model, keep_ranking)
    return ranking


def lexrank_ranking(documents, language):
    from lexrank import STOPWORDS, LexRank

    sentences = [sentence for document in documents for sentence in document]
    # Its best settings on RPM2's dev split: idf over sentences, and the continuous form.
    ranker = LexRank([[sentence] for sentence in sentences], stopwords=STOPWORDS[language])
    scores = ranker.rank_sentences(sentences, threshold=None)
    return sorted(range(len(sentences)), key=lambda index: -scores[index])


PEERS = {"sumy": sumy_ranking, "lexrank": lexrank_ranking}


def summarize(peer, documents, language, budget):
    """The best distinct sentences that fit, in reading order."""
    sentences, chosen = [sentence for document in documents for sentence in document], {}
    for index in PEERS[peer](documents, language):
        if (length := len(sentences[index].split())) <= budget and sentences[index] not in chosen:
            chosen[sentences[index]] = index
            budget -= length
    return "\n".join(sorted(chosen, key=chosen.get))


if __name__ == "__main__":
    texts = [path.read_text("utf-8-sig") for path in sorted(Path(sys.argv[2]).iterdir())]
    lines = [[line for line in text.splitlines() if line.strip()] for text in texts]
    print(summarize(sys.argv[1], lines, "fr", 100))
