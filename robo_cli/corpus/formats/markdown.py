"""Markdown, without its markup, code blocks, tables, images or front matter."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from robo_cli.corpus.formats import html
from robo_cli.text.wrapping import glue

_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)\s*\n(#.*?\n)?\s*[\w\"-]+\s*[:=].*?\n(\1|\.\.\.)\s*\n", re.DOTALL
)
# Extensions that CommonMark reads as text: footnotes, alerts, tasks, anchors, formulas, shortcodes.
_EXTENSIONS = re.compile(
    r"\[\^[\w-]+\]:?|^\[(![A-Z]+|[ xX])\] ?|\{#[\w-]+\}|\$\$[^$]*\$\$|\{\{[<%][^{}]*\}\}"
)
_CALLOUT = re.compile(r"^(?::::|!!!|\?\?\?)(?: ?\w.*)?$", re.MULTILINE)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\]")


def extract(source: str, name: str) -> str:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    blocks, before = [], ""
    # A callout's mark becomes a space that opens a paragraph, or its indented text would be code.
    for token in parser.parse(_CALLOUT.sub("&#32;", _FRONT_MATTER.sub("", source))):
        if token.type == "inline" and before in ("paragraph_open", "heading_open"):
            blocks.append(_prose(token.children or []))
        elif token.type == "html_block":
            blocks.append(html.extract(token.content, name))
        before = token.type
    return "\n\n".join(filter(None, blocks))


def _prose(spans: list[Token]) -> str:
    pieces, linked, own_words = [], False, False
    for span in spans:
        linked = span.type == "link_open" or (linked and span.type != "link_close")
        if span.type in ("text", "code_inline"):
            pieces.append(span.content)
            own_words |= not linked and any(map(str.isalnum, span.content))
        elif span.type == "softbreak":
            pieces.append("\r")
        elif span.type == "hardbreak" or span.content.lower().startswith("<br"):
            pieces.append("\n")
    if not own_words:  # links alone are navigation
        return ""
    lines = [line for line in "".join(pieces).split("\r") if line.strip()]
    text = lines[0] + "".join(glue(before, line) + line for before, line in pairwise(lines))
    return _WIKI_LINK.sub(r"\1", _EXTENSIONS.sub("", text))
