"""What a summary claims: its sentences, without their markup, labels, citations or chat."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import compress
from typing import NamedTuple

from robo_cli.checking.amounts import is_number
from robo_cli.checking.results import MarkKind
from robo_cli.checking.sources import Sources
from robo_cli.checking.terms import NEGATION, Wording, pieces
from robo_cli.documents import parse_text
from robo_cli.documents.model import Document
from robo_cli.documents.sentences import sentences_of
from robo_cli.text.languages import stems
from robo_cli.text.lexicon import lexicon

_MARKDOWN = re.compile(r"^ {0,3}(?:#{1,6} |[-+*] \S|\d+[.)] \S|\|.*\|$)|\*\*\S|\]\(", re.MULTILINE)
_LIST_MARKER = re.compile(r"(?:\(?\d{1,2}[.)]|[-+*•])\s")
_CITATION = re.compile(
    r"""
    \s* (?: \[\^?\d{1,3}(?:\s*[,;–-]\s*\d{1,3})*\] | 【\d[^】]{0,20}】 )
    | \s* \[[^\W\d]{1,12}[ :]{0,2}\d{1,3}\] (?= \W*$ | \s*\[ )  # "[Source 7]", at the end
    | (?<=[.,;]) [¹²³⁰⁴-⁹]+ (?!\w)
    """,
    re.VERBOSE,
)
_LABEL = re.compile(r"[^:：.。]{1,80}(?:\s?: |：)(?=\w|\W\w)")  # "Key finding: "
_LABEL_WORDS = 4


class Gap(NamedTuple):
    """The words between two that the alignment keeps, in a claim and in its best evidence."""

    ours: range
    theirs: range


class Difference(NamedTuple):
    kind: MarkKind
    instead: str | None = None


# By word of a claim. None is for a word that the evidence only spells in another way.
Differences = dict[int, Difference | None]


@dataclass
class Claim:
    """A sentence of a summary, and what has been found for it."""

    text: str
    wording: Wording  # of only what claims something, each word in its place in the text
    statement: str  # the text that a checker reads
    skipped: bool
    weights: dict[str, float]
    evidence: list[int] = field(default_factory=list)  # sentences of the sources, the best first
    found: dict[int, int] = field(default_factory=dict)  # for a word, the sentence that has it
    aligned: list[tuple[int, int]] = field(default_factory=list)  # its words, and the best one's
    gaps: list[Gap] = field(default_factory=list)

    def missing(self) -> list[int]:
        return [word for word in range(len(self.wording.terms)) if word not in self.found]


def _as_written(summary: Document) -> Document:
    """A summary in plain text is read as Markdown if it has that markup, as a chatbot's does."""
    if summary.blocks or not _MARKDOWN.search(summary.text):
        return summary
    return parse_text(summary.text, ".md", summary.name, whole=True)


def claims_of(summary: Document, sources: Sources, form: str) -> Iterator[Claim]:
    """A claim for each sentence that holds a word."""
    for block in sentences_of(_as_written(summary), sources.language, form):
        for text in pieces(block.attributed, sources.language):
            start = _start_of_statement(text, block.role == "list item", sources)
            # Spaces take the place of what claims nothing, so that each word keeps its place.
            kept = _CITATION.sub(lambda found: " " * len(found[0]), text[start:]).rjust(len(text))
            wording = Wording(kept, sources.language)
            if wording.terms:
                statement = _CITATION.sub("", text[start:])
                skipped = _claims_nothing(wording, block.role == "heading", sources)
                yield Claim(text, wording, statement, skipped, sources.weigh(wording))


def _start_of_statement(text: str, is_listed: bool, sources: Sources) -> int:
    """Where the text starts, after a list's number and a label that only names the topic."""
    marker = _LIST_MARKER.match(text)
    start = marker.end() if marker else 0
    if not (label := _LABEL.match(text, start)):
        return start
    wording = Wording(label[0], sources.language)
    words = _own_words(wording, sources.language)
    # In "Ann: will book the hall", the label is part of the claim.
    is_topic = len(wording.words) <= _LABEL_WORDS and not text[label.end()].islower()
    names_someone = any(sources.have_name(wording.written(word, word)) for word in words)
    states_fact = any(_states_fact(wording.terms[word]) for word in words)
    if not words or (is_topic and (is_listed or marker) and not (names_someone or states_fact)):
        return label.end()
    return start


def _claims_nothing(wording: Wording, is_heading: bool, sources: Sources) -> bool:
    """Whether the sentence is a preamble, a sign-off, or a heading that only names a topic."""
    addresses_user = not lexicon(sources.language).chat_cues.isdisjoint(wording.words)
    introduces = is_heading or wording.text.rstrip().endswith((":", "："))
    if not (addresses_user or introduces):
        return False
    words = _own_words(wording, sources.language)
    if addresses_user:  # The "not" of "do not hesitate" denies nothing.
        words = [word for word in words if wording.terms[word] != NEGATION]
    if not (words and introduces):
        return not words
    if any(_states_fact(wording.terms[word]) for word in words):
        return False
    # One word, or one name, is a topic. It takes more to say something of it.
    return len(words) == 1 or all(sources.have_name(wording.written(word, word)) for word in words)


def _own_words(wording: Wording, language: str) -> list[int]:
    """The words of content that are not a chatbot's talk about its answer, as "80 words" is."""
    is_chat = [term in _chat_terms(language) for term in wording.terms]
    return [
        word
        for word in compress(range(len(is_chat)), wording.content)
        if not is_chat[word] and not _counts_chat(wording, word, is_chat, language)
    ]


def _counts_chat(wording: Wording, word: int, is_chat: list[bool], language: str) -> bool:
    cued = not lexicon(language).chat_cues.isdisjoint(wording.words)
    return cued and bool(is_number(wording.terms[word])) and any(is_chat[word + 1 : word + 2])


@cache
def _chat_terms(language: str) -> frozenset[str]:
    return frozenset(stems(lexicon(language).chat_cues | lexicon(language).chat_words, language))


def _states_fact(term: str) -> bool:
    return term == NEGATION or any(map(str.isdigit, term))
