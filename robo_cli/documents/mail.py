"""The words of an e-mail, without its headers, signature or attachments."""

import email
import email.policy
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from email.message import Message

from robo_cli.documents.decoding import decode
from robo_cli.documents.markup import shown_paragraphs
from robo_cli.errors import RoboError, listing, notice
from robo_cli.text.wrapping import unquoted

_TEXTS = ("text/plain", "text/html")
_SIGNATURE = re.compile(r"^-- \n(?:(?!>).*\n){0,10}(?:(?!>).+)?\Z", re.MULTILINE)
_FLOWED_BREAK = re.compile(r"(?<=\S) \n(?=[^\s>])")
# What a mail program writes above a message that it quotes or forwards.
_QUOTED_HEADERS = re.compile(
    r"^[> ]*(?:-{2,} ?(?:Original|Forwarded) Message ?-{2,}"
    r"|On .{0,60}\d[\d:]\d\d.{0,100}(?:\n[> ]*.{0,60})?\bwrote:"
    r"|From: .*(?:\n[> ]*(?:Sent|Date|To|Cc|Subject): .*){2,}) *$",
    re.MULTILINE | re.IGNORECASE,
)


def extract(source: bytes, name: str, encoding: str | None) -> str:
    source = source.removeprefix(BOM_UTF8).lstrip()
    message = email.message_from_bytes(source, policy=email.policy.default)
    if not message.keys():
        raise RoboError(f"{name} is not an e-mail as mail programs save one: it has no headers")
    texts, attached = [], []
    for part in _parts(message):
        if part.get_content_type() in _TEXTS and part.get_content_disposition() != "attachment":
            text = _QUOTED_HEADERS.sub("", _words(part, name, encoding))
            texts.append("\n".join(map(unquoted, text.split("\n"))).strip())
        else:
            attached.append(part.get_filename() or part.get_content_type())
    if attached:
        notice(f"attachments of {name} are not read: {listing(attached)}")
    return "\n\n".join(texts)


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


def _words(part: Message, name: str, encoding: str | None) -> str:
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    text = decode(data, name, encoding, declared=part.get_content_charset())
    if part.get_content_subtype() == "html":
        return "\n\n".join(paragraph.text for paragraph in shown_paragraphs(text))
    text = _SIGNATURE.sub("", text)
    if str(part.get_param("format")).lower() == "flowed":
        within_words = str(part.get_param("delsp")).lower() == "yes"
        return _FLOWED_BREAK.sub("" if within_words else " ", text)
    return text
