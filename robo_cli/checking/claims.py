"""What a summary claims: its sentences, without their markup, labels, citations or chat."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import filterfalse

from robo_cli.checking.sources import Sources
from robo_cli.checking.wording import Wording, pieces
from robo_cli.documents import parse_text
from robo_cli.documents.model import Block, Document
from robo_cli.documents.sentences import sentences_of
from robo_cli.text.facts import states_fact
from robo_cli.text.languages import stems
from robo_cli.text.lexicon import UNKNOWN, any_of, lexicon
from robo_cli.text.punctuation import CITED_NUMBERS, COLONS, LIST_MARKER, ends_sentence
from robo_cli.text.words import fold

_MARKDOWN = re.compile(r"^ {0,3}(?:#{1,6} |[-+*] \S|\d+[.)] \S|\|.*\|$)|\*\*\S|\]\(", re.MULTILINE)
# A search for a citation's first character is ten times as quick as one for the citation.
_MAY_CITE = re.compile(r"[\[(【¹²³⁰⁴-⁹]")
_CITATION = re.compile(
    rf"""
    \s* (?: \[\^?(?-x:{CITED_NUMBERS})\] | 【\d[^】]{{0,20}}】 )
    | \s* \[[^\W\d]{{1,12}}[ :]{{0,2}}\d{{1,3}}\] (?= \W*$ | \s*\[ )  # "[Source 7]", at the end
    | \s* [\[(] [Ss]ources? (?: :[^\])]{{1,40}} | [ ]\d{{1,3}} )? [\])]
    | (?<=[.,;]) [¹²³⁰⁴-⁹]+ (?!\w)
    """,
    re.VERBOSE,
)
_LABEL = re.compile(  # "Key finding: ", "U.S. Response – "
    r"(?:[^:：.。]|(?<=\b[A-Z])\.){1,80}?(?:(?:\s?: |：)(?=\w|\W\w)| [-–—] (?=[A-Z]))"
)
_MAX_LABEL_WORDS = 6  # A longer one is a sentence, unless its markup or its capitals say otherwise.


@dataclass
class Claim:
    """A sentence of a summary, and the evidence that has been found for it."""

    text: str
    statement: str  # the text without any label or citation, which a checker reads
    masked: str  # the text with spaces for those, so that each word keeps its place
    language: str
    is_skipped: bool = False
    is_heading: bool = False
    label_end: int = 0  # in the text, if it has a label with words of its own, such as "Berlin:"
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
    blocks = sentences_of(summary, language, form)
    for number, block in enumerate(blocks, 1):
        for text in pieces(block.attributed, language):
            if (copied := sources.find_copy(text)) is not None and any(map(str.isalnum, text)):
                yield Claim(text, text, text, language, evidence=[copied])
                continue
            uncited = without_citations(text, keep_places=True)
            start, has_own_label = _start_of_statement(uncited, sources)
            masked = uncited[start:].rjust(len(text))
            claim = Claim(text, without_citations(text[start:]), masked, language)
            if claim.wording.terms:
                claim.label_end = start if has_own_label else 0
                introduces = _introduces(block, is_last=number == len(blocks))
                is_short = len(claim.wording.terms) <= _MAX_LABEL_WORDS
                heads_more = introduces and is_short and number < len(blocks)
                claim.is_heading = block.role == "heading" or heads_more
                claim.is_skipped = not has_own_label and _is_chat(
                    claim.statement, introduces, sources
                )
                yield claim


def _introduces(block: Block, *, is_last: bool) -> bool:
    """Whether the line heads what follows it. Bold type is lost, but a full stop is lacking."""
    is_item = block.role != "body" or bool(LIST_MARKER.match(block.text))
    is_bare = not (is_item or is_last or ends_sentence(block.text))
    return block.role == "heading" or block.text.endswith(COLONS) or is_bare


def without_citations(text: str, *, keep_places: bool = False) -> str:
    if not _MAY_CITE.search(text):
        return text
    return _CITATION.sub(lambda found: " " * len(found[0]) if keep_places else "", text)


def _start_of_statement(text: str, sources: Sources) -> tuple[int, bool]:
    """Where the text starts after any list's number and label, and whether the label has words.

    A label such as "Key finding:" has none of its own. One that has a number, or that the sources
    have too, is part of the statement.
    """
    marker = LIST_MARKER.match(text)
    start = marker.end() if marker else 0
    if not (label := _LABEL.match(text, start)):
        return start, False
    words = _own_words(label[0], sources.language)
    is_short = label[0].rstrip().endswith(COLONS) and len(label[0].split()) <= _MAX_LABEL_WORDS
    is_label = is_short or all(written[0].isupper() for written, _ in words)
    has_number = any(term.isdigit() for _, term in words)
    if words and (has_number or not is_label or label[0] in sources.text):
        return start, False
    return label.end(), bool(words)


def _is_chat(text: str, introduces: bool, sources: Sources) -> bool:
    """Whether the sentence is a preamble or a sign-off. A preamble may name its subject."""
    has_phrase = bool(any_of(lexicon(sources.language).chat_phrases).search(text.lower()))
    if not (introduces or has_phrase):
        return fold(text) in lexicon(sources.language).chat_words  # "Summary"
    words = [written for written, _ in _own_words(text, sources.language)]
    if has_phrase and introduces:  # One word may be what the sources are called: "the notice".
        is_one_word = len(words) == 1 and not states_fact(fold(words[0]), sources.language)
        return is_one_word or all(map(sources.have_name, words))
    return not words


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
