"""Markdown, without its markup, code blocks, tables of data, images or front matter."""

import re
from itertools import pairwise

from lxml.html import defs
from markdown_it import MarkdownIt
from markdown_it.token import Token

from robo_cli.documents.body import RAISED_NUMBER, Paragraph, body_text
from robo_cli.documents.markup import shown_paragraphs
from robo_cli.text.marks import ends_sentence
from robo_cli.text.wrapping import unwrapped

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
# Extensions that CommonMark reads as text, each where it can only be markup.
_FORMULA = re.compile(r"\$\$[^$]+\$\$")
_OPENING_MARK = re.compile(r"^\[(?:![A-Z]+|[ xX])\](?:\s|$)")  # an alert or a task
_INLINE_MARK = re.compile(r"\[\^[\w-]+\]:?| ?\{#[\w-]+\}$|\{\{[<%][^{}]*\}\}")  # note, id, code
_TAG_NAME = re.compile(r"</?(\w+)")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\W\d][^\[\]|]*)\]\]")
_CALLOUT = re.compile(r'^(?::::+ ?|(?:!!!|\?\?\?\+?) (?=[a-z]))[a-z]*(?: ".*")? *$', re.MULTILINE)
_EDGE = Token("edge", "", 0)
_SOFT_BREAK = "\r"  # Decoding has left none in the text.


def extract(source: str, name: str) -> str:
    # A callout's mark becomes a space that opens a paragraph, or its indented text would be code.
    source = _CALLOUT.sub("&#32;", _without_front_matter(source))
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(source)
    paragraphs = []
    for before, token in pairwise([_EDGE, *tokens]):
        is_heading = before.type == "heading_open"
        if token.type == "html_block":
            paragraphs += shown_paragraphs(token.content)
        elif is_heading or _is_prose(token, opened_by=before.type):
            paragraphs.append(Paragraph(_prose(token.children or []), is_heading))
    return body_text(paragraphs)


def _is_prose(token: Token, opened_by: str) -> bool:
    if opened_by == "td_open":
        return ends_sentence(token.content)
    return opened_by == "paragraph_open" and not _FORMULA.fullmatch(token.content)


def _without_front_matter(source: str) -> str:
    """What stands between two rules at the top is front matter only if it parses as settings."""
    if (found := _FRONT_MATTER.match(source)) is None:
        return source
    # "Warning: the dam has failed." parses too.
    if found[2].strip()[:1].isupper() and ends_sentence(found[2].strip()):
        return source
    import tomllib

    import yaml

    try:
        if found[1] == "+++":
            is_settings = bool(tomllib.loads(found[2]))
        else:
            is_settings = isinstance(yaml.compose(found[2], yaml.SafeLoader), yaml.MappingNode)
    except (tomllib.TOMLDecodeError, yaml.YAMLError, RecursionError):
        return source
    return source[found.end() :] if is_settings else source


def _prose(spans: list[Token]) -> str:
    text = ""
    in_link = struck = has_own_words = False
    for before, span, after in zip([_EDGE, *spans], spans, [*spans[1:], _EDGE], strict=False):
        if before.content[-1:].isdigit() and after.content[:1].isdigit() and "*" in span.markup:
            text += span.markup  # 2*3*4 is not 234.
        elif span.type in ("link_open", "link_close"):
            in_link = span.type == "link_open"
        elif span.type in ("s_open", "s_close"):
            struck = span.type == "s_open"
        elif not struck:
            piece = _piece(span, raised=before.content.lower() == "<sup>")
            has_own_words = has_own_words or (not in_link and any(map(str.isalnum, piece)))
            text += piece
    if not (has_own_words or ends_sentence(text)):  # Links alone are navigation.
        return ""
    lines = [line for line in _OPENING_MARK.sub("", text).split(_SOFT_BREAK) if line.strip()]
    return unwrapped(lines).strip()


def _piece(span: Token, *, raised: bool) -> str:
    if span.type == "code_inline":
        return span.content
    if span.type == "text":
        text = _WIKI_LINK.sub(r"\1", _INLINE_MARK.sub("", span.content))
        return f"^{text}" if raised and RAISED_NUMBER.fullmatch(text) else text
    if span.type == "softbreak":
        return _SOFT_BREAK
    tag = _TAG_NAME.match(span.content) if span.type == "html_inline" else None
    if tag and tag[1].lower() not in defs.tags:  # It was meant as words, as in List<String>.
        return span.content
    return "\n" if span.type == "hardbreak" or span.content.lower().startswith("<br") else ""
