"""An e-mail or a mailbox: its headers, its words, and any message that it quotes."""

import email
import email.policy
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections import Counter
from collections.abc import Iterator
from email.headerregistry import HeaderRegistry
from email.message import Message
from itertools import chain, groupby

from robo_cli.documents import markup
from robo_cli.documents.decoding import codec_of, decode
from robo_cli.documents.model import Block
from robo_cli.errors import RoboError, listing, notice
from robo_cli.text.punctuation import ends_sentence
from robo_cli.text.words import count_words
from robo_cli.text.wrapping import unquoted

# Every header is read as plain text, as the parser of addresses fails on some malformed ones.
_POLICY = email.policy.default.clone(header_factory=HeaderRegistry(use_default_map=False))
_TEXTS = ("text/plain", "text/html")
_MIN_FOOTER_WORDS = 12
_SHOWN_HEADERS = ("From", "To", "Cc", "Date", "Subject")
_NEXT_MESSAGE = re.compile(rb"^From(?: \S+ .*\d:\d\d.*| \S* *)\n(?=[\w-]+: )", re.MULTILINE)
# Python's parser misreads "base64 ", and takes a line of spaces for more of a header.
_PADDING = re.compile(rb"^(Content-[\w-]+:.*\S)?[ \t]+$", re.MULTILINE | re.IGNORECASE)
_FLOWED_BREAK = re.compile(r"(?<=\S)(?<!^--) \n(?=[^\s>])", re.MULTILINE)
# What a mail program writes above a message that it quotes or forwards.
_QUOTED_HEADERS = (
    r"[> ]*(?:(?i:-{2,} ?(?:Original|Forwarded) Message ?-{2,})"
    r"|On .{0,60}\d.{0,100}(?:\n[> ]*.{0,60})?@\S+\s[> ]*wrote:"  # a date and an address
    r"|On .{0,40}\d:\d\d(?: ?[AP]M)?,? (?:[A-Z][\w.'-]* ){1,4}wrote:"  # a time and a name
    r"|From: .*(?:\n[> ]*(?:Sent|Date|To|Cc|Subject): .*){2,}) *$"  # Outlook's headers
)
# A signature is a few lines under "-- ". Under "--" with no space, they must not be sentences.
_SIGNATURE = (
    r"(?:-- (?:\n+[^>\n].*){1,10}?|--(?:\n+[^>\n].*(?<!\.)$){1,10}?"
    r"|(?:Sent from my|Get Outlook for) \w+(?:<\S+>)? *$)"
)
_NOT_BODY = re.compile(
    rf"^(?:(?P<headers>{_QUOTED_HEADERS})|{_SIGNATURE}(?=\s*\Z|\n+(?:>|{_QUOTED_HEADERS})))",
    re.MULTILINE,
)


def read(source: bytes, name: str, encoding: str | None) -> Iterator[Block]:
    if source.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise RoboError(f"{name} was saved again as UTF-16, which mail is not; save it as UTF-8")
    messages, attached = [], []
    for saved in _messages(source):
        message = email.message_from_bytes(saved, policy=_POLICY)
        if not message.keys():
            raise RoboError(f"{name} is not an e-mail as mail programs save one: it has no headers")
        headers = filter(message.__contains__, _SHOWN_HEADERS)
        blocks = [Block(f"{header}: {message[header]}", "front matter") for header in headers]
        for part in _parts(message):
            if part.get_content_type() in _TEXTS and part.get_content_disposition() != "attachment":
                for block in _blocks(part, name, encoding):
                    blocks += _split_off_signatures(block.text) if block.role == "body" else [block]
            else:
                attached.append(part.get_filename() or part.get_content_type())
        messages.append(blocks)
    if attached:
        notice(f"attachments of {name} are not read: {listing(attached)}")
    footers = _footers(messages)
    for block in chain(*messages):
        paragraphs = list(map(_unquoted, _paragraphs(block))) if block.role == "body" else []
        if footers.isdisjoint(paragraphs):
            yield block._replace(text=_unquoted(block.text))
        else:
            for text in paragraphs:
                yield Block(text, "signature" if text in footers else "body")


def _footers(messages: list[list[Block]]) -> set[str]:
    """The paragraphs with which several different messages end, apart from what they quote."""
    bodies = (
        next((block for block in blocks if block.role == "body"), Block("")) for blocks in messages
    )
    distinct = {tuple(p for p in _paragraphs(body) if not p.startswith(">")) for body in bodies}
    # Under a mere greeting stands the message itself, and a short line may be a vote or an answer.
    endings = Counter(
        body[start:]
        for body in distinct
        for start in range(1, len(body))
        if any(map(ends_sentence, body[:start]))
    )
    shared = (ending for ending, count in endings.items() if count > 1)
    long = (ending for ending in shared if count_words(ending[0]) >= _MIN_FOOTER_WORDS)
    return {_unquoted(paragraph) for ending in long for paragraph in ending}


def _paragraphs(block: Block) -> list[str]:
    return re.split(r"\n[> ]*\n", block.text.strip())


def _messages(source: bytes) -> list[bytes]:
    source = b"\n".join(source.removeprefix(BOM_UTF8).lstrip().splitlines())
    source = _PADDING.sub(rb"\1", source)
    if not _NEXT_MESSAGE.match(source):
        return [source]
    # A mailbox escapes a line that starts as its messages do.
    return [saved.replace(b"\n>From ", b"\nFrom ") for saved in _NEXT_MESSAGE.split(source)[1:]]


def _parts(part: Message) -> Iterator[Message]:
    """The parts to read. Of alternatives, that is the last, which a mail program shows."""
    if not part.is_multipart():
        yield part
        return
    inner = [child for child in part.get_payload() if isinstance(child, Message)]
    if part.get_content_subtype() == "alternative":
        texts = [c for c in inner if c.is_multipart() or c.get_content_type() in _TEXTS]
        inner = [child for child in texts if str(child.get_payload()).strip()][-1:]
    for child in inner:
        yield from _parts(child)


def _blocks(part: Message, name: str, encoding: str | None) -> Iterator[Block]:
    """The blocks of one part. Its body stays together, as a signature may span paragraphs."""
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    charset = codec_of(part.get_content_charset())
    if charset == "iso2022_jp" and not encoding:
        # Mail programs add signs such as ① to this charset. Python has them in its successor.
        data, charset = data.replace(b"\x1b$B", b"\x1b$(Q"), "iso2022_jp_2004"
    text = decode(data, name, encoding, declared=charset)
    if part.get_content_subtype() == "html":
        for role, blocks in groupby(markup.read(text, name), key=lambda block: block.role):
            yield Block("\n\n".join(block.text for block in blocks), role)
    elif str(part.get_param("format")).lower() == "flowed":
        within_words = str(part.get_param("delsp")).lower() == "yes"
        yield Block(_FLOWED_BREAK.sub("" if within_words else " ", text))
    else:
        yield Block(text)


def _split_off_signatures(text: str) -> Iterator[Block]:
    """A text, with its signatures and its quoted headers as blocks of their own."""
    start = 0
    for found in _NOT_BODY.finditer(text):
        yield Block(text[start : found.start()])
        yield Block(found[0], "front matter" if found["headers"] else "signature")
        start = found.end()
    yield Block(text[start:])


def _unquoted(text: str) -> str:
    return "\n".join(map(unquoted, text.split("\n"))).strip()
