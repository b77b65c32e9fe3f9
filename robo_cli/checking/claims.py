"""What a summary claims: its sentences, without their markup, labels, citations or chat."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import filterfalse

from robo_cli.checking.sources import Sources
from robo_cli.checking.wording import NEGATION, Wording, pieces
from robo_cli.documents import parse_text
from robo_cli.documents.model import Document
from robo_cli.documents.sentences import sentences_of
from robo_cli.text.languages import stems
from robo_cli.text.lexicon import UNKNOWN, any_of, lexicon
from robo_cli.text.punctuation import CITED_NUMBERS, LIST_MARKER
from robo_cli.text.words import fold

_MARKDOWN = re.compile(r"^ {0,3}(?:#{1,6} |[-+*] \S|\d+[.)] \S|\|.*\|$)|\*\*\S|\]\(", re.MULTILINE)
# A search for a citation's first character is ten times as quick as one for the citation.
_MAY_CITE = re.compile(r"[\[【¹²³⁰⁴-⁹]")
_CITATION = re.compile(
    rf"""
    \s* (?: \[\^?(?-x:{CITED_NUMBERS})\] | 【\d[^】]{{0,20}}】 )
    | \s* \[[^\W\d]{{1,12}}[ :]{{0,2}}\d{{1,3}}\] (?= \W*$ | \s*\[ )  # "[Source 7]", at the end
    | (?<=[.,;]) [¹²³⁰⁴-⁹]+ (?!\w)
    """,
    re.VERBOSE,
)
_LABEL = re.compile(r"[^:：.。]{1,80}(?:\s?: |：)(?=\w|\W\w)")  # "Key finding: "


@dataclass
class Claim:
    """A sentence of a summary, and the evidence that has been found for it."""

    text: str
    statement: str  # the text without any label or citation, which a checker reads
    masked: str  # the text with spaces for those, so that each word keeps its place
    language: str
    is_skipped: bool = False
    weights: dict[str, float] = field(default_factory=dict)  # by term
    evidence: list[int] = field(default_factory=list)  # sentences of the sources, the best first
    found: dict[int, int] = field(default_factory=dict)  # for a word, the sentence that has it
    aligned: list[tuple[int, int]] = field(default_factory=list)  # its words, and the best one's
    gaps: list[tuple[range, range]] = field(default_factory=list)  # the words between those

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.masked, self.language)

    def missing(self) -> list[int]:
        return list(filterfalse(self.found.__contains__, range(len(self.wording.terms))))


def claims_of(summary: Document, sources: Sources, form: str) -> Iterator[Claim]:
    """A claim for each sentence that holds a word."""
    language = sources.language
    if not summary.blocks and _MARKDOWN.search(summary.text):  # So chatbots write.
        summary = parse_text(summary.text, ".md", summary.name, whole=True)
    for block in sentences_of(summary, language, form):
        for text in pieces(block.attributed, language):
            if (copied := sources.find_copy(text)) is not None and any(map(str.isalnum, text)):
                yield Claim(text, text, text, language, evidence=[copied])
                continue
            stated = text[_start_of_statement(text, language) :]
            masked = without_citations(stated, keep_places=True).rjust(len(text))
            claim = Claim(text, without_citations(stated), masked, language)
            if claim.wording.terms:
                is_heading = block.role == "heading"
                claim.is_skipped = _claims_nothing(claim.statement, is_heading, sources)
                yield claim


def without_citations(text: str, *, keep_places: bool = False) -> str:
    if not _MAY_CITE.search(text):
        return text
    return _CITATION.sub(lambda found: " " * len(found[0]) if keep_places else "", text)


def _start_of_statement(text: str, language: str) -> int:
    """Where the text starts, after a list's number and a label such as "Key finding:".

    Any other label is part of the claim, since even one word may say who, where or whether.
    """
    marker = LIST_MARKER.match(text)
    start = marker.end() if marker else 0
    label = _LABEL.match(text, start)
    return label.end() if label and not _own_words(label[0], language) else start


def _claims_nothing(text: str, is_heading: bool, sources: Sources) -> bool:
    """Whether the sentence is a preamble, a sign-off, or a heading that only names a topic."""
    introduces = is_heading or text.rstrip().endswith((":", "："))
    if text.isalpha() and fold(text) in lexicon(sources.language).chat_words:  # "Summary"
        return True
    is_chat = bool(any_of(lexicon(sources.language).chat_phrases).search(text.lower()))
    if not (introduces or is_chat):
        return False
    words = _own_words(text, sources.language)
    is_topic = _is_one_word(words) or all(sources.have_name(written) for written, _ in words)
    # A stop word may make a clause of a topic: "The results are positive".
    is_bare = is_chat or all(Wording(text, sources.language).content)
    return not words or (introduces and is_topic and is_bare)


def _is_one_word(words: list[tuple[str, str]]) -> bool:
    """Whether there is just one word, which is no negation and no number."""
    return len(words) == 1 and words[0][1] != NEGATION and not any(map(str.isdigit, words[0][1]))


def _own_words(text: str, language: str) -> list[tuple[str, str]]:
    """The content words, as written and as terms, that are not a chatbot's talk of its answer."""
    rest, phrases = _chat_phrase(language).subn(" ", text)
    wording = Wording(rest, language)
    is_chat = [term in _chat_terms(language) for term in wording.terms]
    if language == UNKNOWN:  # It has no stop list of its own.
        function_words = lexicon(language).stop_words - lexicon(language).negations
        is_chat = [
            chat or word in function_words
            for chat, word in zip(is_chat, wording.words, strict=True)
        ]
    if phrases:  # The 80 of "in 80 words" is chat too.
        for word, term in enumerate(wording.terms[:-1]):
            is_chat[word] |= term.isdigit() and is_chat[word + 1]
    own = (word for word, is_content in enumerate(wording.content) if is_content)
    return [(wording.written(word, word), wording.terms[word]) for word in own if not is_chat[word]]


@cache
def _chat_phrase(language: str) -> re.Pattern[str]:
    return re.compile(any_of(lexicon(language).chat_phrases).pattern, re.IGNORECASE)


@cache
def _chat_terms(language: str) -> frozenset[str]:
    return frozenset(stems(lexicon(language).chat_words, language))
