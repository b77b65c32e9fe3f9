"""The words of an e-mail, without its headers, signature or attachments."""

import email
import email.policy
import re
from codecs import BOM_UTF8
from email.message import EmailMessage

from robo_cli.corpus.decoding import decode
from robo_cli.corpus.formats.markup import shown_paragraphs
from robo_cli.errors import RoboError, listing, notice

_SIGNATURE = re.compile(r"^-- \n(?:(?!>).*\n?){0,10}\Z", re.MULTILINE)
_FLOWED_BREAK = re.compile(r"(?<=\S) \n(?=[^\s>])")


def extract(source: bytes, name: str, encoding: str | None) -> str:
    source = source.removeprefix(BOM_UTF8).lstrip()
    message = email.message_from_bytes(source, policy=email.policy.default)
    if not message.keys():
        raise RoboError(f"{name} is not an e-mail as mail programs save one: it has no headers")
    if attached := [
        part.get_filename() or "one with no name" for part in message.iter_attachments()
    ]:
        notice(f"attachments of {name} are not read: {listing(attached)}")
    part = message.get_body(("plain", "html"))
    return _words(part, name, encoding) if isinstance(part, EmailMessage) else ""


def _words(part: EmailMessage, name: str, encoding: str | None) -> str:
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
