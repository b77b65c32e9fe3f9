"""An e-mail or a mailbox: its headers, its words, and any message that it quotes."""

import email
import email.policy
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from email.headerregistry import HeaderRegistry
from email.message import Message
from itertools import groupby

from robo_cli.documents import markup
from robo_cli.documents.decoding import codec_of, decode
from robo_cli.documents.model import Block
from robo_cli.errors import RoboError, listing, notice
from robo_cli.text.wrapping import unquoted

# Every header is read as plain text, as the parser of addresses fails on some malformed ones.
_POLICY = email.policy.default.clone(header_factory=HeaderRegistry(use_default_map=False))
_TEXTS = ("text/plain", "text/html")
_SHOWN_HEADERS = ("From", "To", "Cc", "Date", "Subject")
_NEXT_MESSAGE = re.compile(rb"^From \S+ .*\d:\d\d.*\n(?=[\w-]+: )", re.MULTILINE)
# Python's parser misreads "base64 ", and takes a line of spaces for more of a header.
_PADDING = re.compile(rb"^(Content-[\w-]+:.*\S)?[ \t]+$", re.MULTILINE | re.IGNORECASE)
_FLOWED_BREAK = re.compile(r"(?<=\S)(?<!^--) \n(?=[^\s>])", re.MULTILINE)
# What a mail program writes above a message that it quotes or forwards.
_QUOTED_HEADERS = (
    r"[> ]*(?:(?i:-{2,} ?(?:Original|Forwarded) Message ?-{2,})"
    r"|On .{0,60}\d.{0,100}(?:\n[> ]*.{0,60})?@\S+\s[> ]*wrote:"
    r"|On .{0,40}\d:\d\d(?: ?[AP]M)?,? (?:[A-Z][\w.'-]* ){1,4}wrote:"
    r"|From: .*(?:\n[> ]*(?:Sent|Date|To|Cc|Subject): .*){2,}) *$"
)
# A signature is a few lines under "-- ". Without that space, they must not be sentences.
_SIGNATURE = (
    r"(?:-- (?:\n+[^>\n].*){1,10}?|--(?:\n+[^>\n].*(?<!\.)$){1,10}?"
    r"|(?:Sent from my|Get Outlook for) \w+(?:<\S+>)? *$)"
)
_NOT_BODY = re.compile(
    rf"^(?:(?P<headers>{_QUOTED_HEADERS})|{_SIGNATURE}(?=\s*\Z|\n+(?:>|{_QUOTED_HEADERS})))",
    re.MULTILINE,
)


def read(source: bytes, name: str, encoding: str | None) -> Iterator[Block]:
    attached = []
    for saved in _messages(source):
        message = email.message_from_bytes(saved, policy=_POLICY)
        if not message.keys():
            raise RoboError(f"{name} is not an e-mail as mail programs save one: it has no headers")
        for header in filter(message.__contains__, _SHOWN_HEADERS):
            yield Block(f"{header}: {message[header]}", "front matter")
        for part in _parts(message):
            if part.get_content_type() in _TEXTS and part.get_content_disposition() != "attachment":
                for block in _blocks(part, name, encoding):
                    yield from _parted(block.text) if block.role == "body" else [block]
            else:
                attached.append(part.get_filename() or part.get_content_type())
    if attached:
        notice(f"attachments of {name} are not read: {listing(attached)}")


def _messages(source: bytes) -> list[bytes]:
    source = b"\n".join(source.removeprefix(BOM_UTF8).lstrip().splitlines())
    source = _PADDING.sub(rb"\1", source)
    if not _NEXT_MESSAGE.match(source):
        return [source]
    # A mailbox escapes a line that starts as its messages do.
    return [saved.replace(b"\n>From ", b"\nFrom ") for saved in _NEXT_MESSAGE.split(source)[1:]]


def _parts(part: Message) -> Iterator[Message]:
    """Each part once. Of a text that comes in several forms, the plainest that is not blank."""
    if not part.is_multipart():
        yield part
        return
    inner = [child for child in part.get_payload() if isinstance(child, Message)]
    if part.get_content_subtype() == "alternative":
        inner = [child for child in inner if str(child.get_payload()).strip()][:1]
    for child in inner:
        yield from _parts(child)


def _blocks(part: Message, name: str, encoding: str | None) -> Iterator[Block]:
    """The blocks of one part. Its body stays together, as a signature may span paragraphs."""
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    text = decode(data, name, encoding, declared=codec_of(part.get_content_charset()))
    if part.get_content_subtype() == "html":
        for role, blocks in groupby(markup.read(text, name), key=lambda block: block.role):
            yield Block("\n\n".join(block.text for block in blocks), role)
    elif str(part.get_param("format")).lower() == "flowed":
        within_words = str(part.get_param("delsp")).lower() == "yes"
        yield Block(_FLOWED_BREAK.sub("" if within_words else " ", text))
    else:
        yield Block(text)


def _parted(text: str) -> Iterator[Block]:
    """A text, with its signatures and its quoted headers as blocks of their own."""
    start = 0
    for found in _NOT_BODY.finditer(text):
        yield Block(_unquoted(text[start : found.start()]))
        yield Block(_unquoted(found[0]), "front matter" if found["headers"] else "signature")
        start = found.end()
    yield Block(_unquoted(text[start:]))


def _unquoted(text: str) -> str:
    return "\n".join(map(unquoted, text.split("\n"))).strip()
