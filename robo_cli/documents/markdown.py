"""Markdown, which markdown-it makes HTML of."""

import re

from lxml.html import defs
from markdown_it import MarkdownIt
from markdown_it.token import Token

from robo_cli.documents import markup
from robo_cli.documents.model import Block
from robo_cli.text.marks import ends_sentence
from robo_cli.text.wrapping import glue

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n([\w-]+ ?[:=].*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL
)
# Extensions that CommonMark reads as text, each where it can only be markup.
_FORMULA = re.compile(r"\$\$[^$]+\$\$")
_MARK = re.compile(
    r"^\[(?:![A-Z]+|[ xX])\](?:\s|$)"  # an alert or a task
    r"|\[\^[\w-]+\]:?| ?\{#[\w-]+\}$|\{\{[<%][^{}]*\}\}"  # a note's mark, an id or a shortcode
)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\W\d][^\[\]|]*)\]\]")
_CALLOUT = re.compile(r'^(?::::+ ?|(?:!!!|\?\?\?\+?) (?=[a-z]))[a-z]*(?: "(.*)")? *$', re.MULTILINE)
_TAG_NAME = re.compile(r"</?(\w+)")
_TEXT_TAGS = ("br", "sup", "sub", "del", "strike")  # the ones that change what a sentence says


def read(source: str, name: str) -> list[Block]:
    front_matter = []
    found = _FRONT_MATTER.match(source)
    # Between two rules, "Warning: the dam has failed." is not a setting.
    if found and not (found[2][0].isupper() and ends_sentence(found[2].strip())):
        front_matter, source = [Block(found[2], "front matter")], source[found.end() :]
    # A callout's mark becomes a space that opens a paragraph, or its indented text would be code.
    source = _CALLOUT.sub(lambda mark: f"{mark[1]}  " if mark[1] else "&#32;", source)
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    tokens = parser.parse(source)
    item_number = ""
    for token in tokens:
        if token.type == "list_item_open":
            item_number = f"{token.info}{token.markup} " if token.info else ""
        elif token.type == "inline":
            token.children = [_text(item_number), *_as_written(token.children or [])]
            item_number = ""
    blocks = markup.read(parser.renderer.render(tokens, parser.options, {}), name)
    return front_matter + [
        block._replace(role="code") if _FORMULA.fullmatch(block.text) else block for block in blocks
    ]


def _text(content: str) -> Token:
    return Token("text", "", 0, content=content)


def _as_written(spans: list[Token]) -> list[Token]:
    """The spans of a paragraph, with what only looks like markup turned back into text."""
    contents = ["", *(span.content for span in spans), ""]
    written = []
    for before, span, after in zip(contents[:-2], spans, contents[2:], strict=True):
        tag = _TAG_NAME.match(span.content) if span.type == "html_inline" else None
        if span.type == "text":
            span = _text(_WIKI_LINK.sub(r"\1", _MARK.sub("", span.content)))
        elif span.type == "softbreak" and before and after:
            span = _text(glue(before, after))
        elif "*" in span.markup and before[-1:].isdigit() and after[:1].isdigit():
            span = _text(span.markup)  # 2*3*4 is not 234.
        elif tag and tag[1].lower() not in _TEXT_TAGS:
            span = _text("" if tag[1].lower() in defs.tags else span.content)  # as in List<String>
        written.append(span)
    return written
