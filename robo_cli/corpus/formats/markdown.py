"""Markdown, without its markup, code blocks, tables, images or front matter."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from robo_cli.corpus.formats import html

_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)\s*\n(#.*?\n)?\s*[\w\"-]+\s*[:=].*?\n(\1|\.\.\.)\s*\n", re.DOTALL
)
# Extensions that CommonMark reads as text: footnotes, alerts, tasks, anchors and formulas.
_EXTENSIONS = re.compile(r"\[\^[\w-]+\]:?|^\[(![A-Z]+|[ xX])\] ?|\{#[\w-]+\}|\$\$[^$]*\$\$")


def extract(source: str, name: str) -> str:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    blocks, before = [], ""
    for token in parser.parse(_FRONT_MATTER.sub("", source)):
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
        elif span.type.endswith("break"):
            pieces.append(" ")
    # Links alone are navigation.
    return _EXTENSIONS.sub("", "".join(pieces)) if own_words else ""
