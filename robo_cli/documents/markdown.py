"""Markdown, which markdown-it makes HTML of."""

import re
from textwrap import dedent

from lxml.html import defs
from markdown_it import MarkdownIt
from markdown_it.token import Token

from robo_cli.documents import markup
from robo_cli.documents.model import Block
from robo_cli.errors import RoboError, notice
from robo_cli.text.punctuation import ends_sentence
from robo_cli.text.wrapping import separator

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n([\w-]+ ?[:=].*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL
)
# Extensions that CommonMark reads as text, each where it can only be markup.
_FORMULA = re.compile(r"\$\$[^$]+\$\$")
# A footnote's mark, a heading's id, or a shortcode.
_MARK = re.compile(r"(?<! )\[\^[\w-]+\]:?| ?\{#[\w-]+\}$|\{\{[<%][^{}]*\}\}")
_ALERT = re.compile(r"(<blockquote)(>\s*<p>)\[![A-Z]+\]\s*")  # in the HTML
# CommonMark takes "[Ann]: Yes." for the address of a link, and would drop the line.
_NO_ADDRESS = re.compile(r"^(?=\[[^\]\n]+\]: *+(?!<|#|\S*[./:]\S))", re.MULTILINE)
# Chatbots cite with linked numbers, which would otherwise be read as a sentence's own.
_LINKED_CITATIONS = re.compile(r"(?<=[.!?])(?: ?\[\d{1,3}\]\([^()\s]*\))+")
_ADDRESS = re.compile(r"\(.*?\)")
_CELL_END = re.compile(r"(?<!\\)\|")
_MAX_NESTING = 100  # A level of a list counts twice.
_WIKI_LINK = re.compile(r"(?<!\w)\[\[(?:[^\[\]|]*\|)?([^\W\d][^\[\]|]*)\]\]")
_CALLOUT = re.compile(
    r"""
    ^ (?: !!! | \?\?\?\+? ) [ ][a-z]+ (?: [ ]"(?P<title>.*)" )? [ ]*       # MkDocs indents a box,
      (?P<indented> (?: \n+ (?:[ ]{4}|\t) .* )+ )
    | ^ :::+ [ ]? [a-z]+ (?: [ ]"?(?P<heading>.*?)"? )? [ ]*               # and others fence it.
      (?P<fenced> (?: \n (?!:::) .* )*+ ) \n:::+ [ ]* $
    """,
    re.VERBOSE | re.MULTILINE,
)
_TAG_NAME = re.compile(r"</?(\w+)")
_TEXT_TAGS = ("br", "sup", "sub", "del", "strike", "s", "span")  # These can change the text.


def read(source: str, name: str) -> list[Block]:
    front_matter = []
    found = _FRONT_MATTER.match(source)
    # Between two rules, "Warning: the dam has failed." is not a setting.
    if found and not (found[2][0].isupper() and ends_sentence(found[2].strip())):
        front_matter, source = [Block(found[2], "front matter")], source[found.end() :]
    source = _NO_ADDRESS.sub(r"\\", _CALLOUT.sub(_as_aside, source))
    source = _LINKED_CITATIONS.sub(lambda links: _ADDRESS.sub("", links[0]), source)
    parser = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING})
    parser.enable(["table", "strikethrough"])
    tokens = parser.parse(source)
    _require_all_read(tokens, source.split("\n"), name)
    item_number = ""
    for token in tokens:
        if token.type == "list_item_open":
            item_number = f"{token.info}{token.markup} " if token.info else ""
        elif token.type == "inline":
            token.children = [_text(item_number), *_as_written(token.children or [])]
            item_number = ""
    page = parser.renderer.render(tokens, parser.options, {})
    blocks = markup.read(_ALERT.sub(r'\1 role="note"\2', page), name)
    return front_matter + [
        block._replace(role="code") if _FORMULA.fullmatch(block.text) else block for block in blocks
    ]


def _as_aside(callout: re.Match[str]) -> str:
    title, text = callout["title"] or callout["heading"], callout["indented"] or callout["fenced"]
    return f"<aside>\n\n{title or ''}\n{dedent(text)}\n\n</aside>"


def _require_all_read(tokens: list[Token], lines: list[str], name: str) -> None:
    """markdown-it drops, in silence, what is nested too deeply and a row's cells past its last."""
    columns = 0
    for token in tokens:
        if token.level >= _MAX_NESTING - 1:
            raise RoboError(f"{name} nests its lists or quotations too deeply to be read")
        columns = 0 if token.type == "table_open" else columns + (token.type == "th_open")
        if token.type == "tr_open" and token.map and columns:
            cells = _CELL_END.split(lines[token.map[0]].strip("> \t").removeprefix("|"))
            if any(map(str.strip, cells[columns:])):
                notice(f"{name} has table cells beyond their last heading, which are not read")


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
            span = _text(separator(before, after))
        elif "*" in span.markup and before[-1:].isdigit() and after[:1].isdigit():
            span = _text(span.markup)  # 2*3*4 is not 234.
        elif span.content == "<s>" and (not before.strip() or ends_sentence(before.strip())):
            span = _text("")  # Models mark the start of a sentence with this tag.
        elif tag and tag[1].lower() not in _TEXT_TAGS:
            span = _text("" if tag[1].lower() in defs.tags else span.content)  # as in List<String>
        written.append(span)
    return written
