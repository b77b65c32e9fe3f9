"""Measures how well saved pages are read, for docs/files.md, and prints the stray lines."""

import json
from statistics import fmean

from common import DATA, publish

import robo_cli
from robo_cli.documents import read_document
from robo_cli.text.words import words

_RUN = 4  # words in a row, by which two texts are compared


def runs(text):
    found = words(text)
    return {tuple(found[start : start + _RUN]) for start in range(max(1, len(found) - _RUN + 1))}


def is_stray(sentence, article):
    """A sentence is the article's if it stands there, or if most of its runs of words do."""
    is_quoted = " ".join(words(sentence)) in " ".join(words(article))
    return not is_quoted and len(runs(sentence) & runs(article)) < 0.8 * len(runs(sentence))


def measure(name, article):
    document = read_document(DATA / "pages" / f"{name}.html.gz", name)
    read, true = runs(document.text), runs(article)
    summary = robo_cli.summarize(document).sentences if document.text else ()
    strays = [sentence.text for sentence in summary if is_stray(sentence.text, article)]
    for text in strays:
        print(name, text)
    return len(read & true) / len(read), len(read & true) / len(true), bool(strays)


def main():
    articles = json.loads((DATA / "pages" / "articles.json").read_bytes())
    precisions, recalls, strays = zip(*(measure(*page) for page in articles.items()), strict=True)
    lost = sum(recall < 0.5 for recall in recalls)
    row = [len(articles), f"{fmean(precisions):.3f}", f"{fmean(recalls):.3f}", lost, sum(strays)]
    header = ["Pages", "Precision", "Recall", "Articles lost", "Summaries with a stray line"]
    publish("docs/files.md", "pages", header, [row])


if __name__ == "__main__":
    main()
