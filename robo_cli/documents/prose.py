"""The part of a document that `summarize` and `match` use: its prose, without citation marks."""

import re
from collections.abc import Sequence

from robo_cli.documents.model import PROSE, Block, Role, is_paper
from robo_cli.text.punctuation import CITED_NUMBERS, LIST_MARKER

_AUTHORS = r"[A-ZÀ-Ý][\w'’-]+(?:,? (?:et al\.?|and|&|[A-ZÀ-Ý][\w'’.-]*))*"
_MONTH = "(?:January|February|March|April|May|June|July|August|September|October|November|December)"
_WORK = (
    rf"(?!{_MONTH}){_AUTHORS},? (?:19|20)\d\d[a-z]?(?:, (?:(?:19|20)\d\d[a-z]?|pp?\. ?[\d–-]+))*"
)
_CITATION = re.compile(
    # A mark that a sentence needs as a word stays, as in "shown in [3]".
    rf"(?P<word>(?:\b(?i:in|by|of|see|from|to|as|with|than|unlike|refs?\.) |^)\[{CITED_NUMBERS}\])"
    rf"| ?\[{CITED_NUMBERS}\](?:[,–-] ?\[{CITED_NUMBERS}\])*"  # [1], [2]
    rf"| \((?:e\.g\.,? |see )?{_WORK}(?:; {_WORK})*\)"  # (Lind et al., 2019; Ray, 2020)
    # A raised number cites, unless it follows a unit or a symbol, as in m^2.
    rf"|(?<=[^\W\d_]{{4}})\^{CITED_NUMBERS}|(?<=\D)\^(?=\d+[,;–]\d){CITED_NUMBERS}"
)
_NOTE = rf"(?:(?:note )?{CITED_NUMBERS}|[a-z]|\w+ needed)"
_FOOTNOTE_MARK = re.compile(
    rf"\^(?<=[^\W\d][.,;:”]\^){CITED_NUMBERS}"  # a raised number after punctuation: "rose.^3"
    rf"|\[(?<=\w[.,;”]\[){_NOTE}\](?:\[{_NOTE}\])*(?!\S)"  # "rose.[3][citation needed]"
)


def roles_taken(blocks: Sequence[Block]) -> frozenset[Role]:
    """The roles of prose or, in a document that has none, such as a table, all that it has."""
    roles = frozenset(block.role for block in blocks)
    return PROSE if roles & (PROSE - {"heading"}) else roles


def without_citation_marks(blocks: Sequence[Block]) -> list[Block]:
    """The blocks, with their prose as a summary quotes it. Only a paper has citations."""
    has_citations = is_paper(blocks)

    def unmarked(block: Block) -> Block:
        marker = LIST_MARKER.match(block.text) if block.role == "list item" else None
        text = block.text[marker.end() :] if marker else block.text
        if has_citations:
            text = _CITATION.sub(lambda mark: mark["word"] or "", text)
        return block._replace(text=_FOOTNOTE_MARK.sub("", text))

    return [unmarked(block) if block.role in PROSE else block for block in blocks]


def prose_text(blocks: Sequence[Block]) -> str:
    taken = roles_taken(blocks)
    return "\n\n".join(
        block.attributed for block in without_citation_marks(blocks) if block.role in taken
    )
