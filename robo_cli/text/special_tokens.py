"""Tokens that a language model's tokenizer or template leaves in its output."""

import re
from collections.abc import Iterable

from robo_cli.errors import notice

_SPECIAL_TOKEN = re.compile(
    r"""
    </?think(?:ing)?>             # around a model's reasoning
    | <(?:pad|unk|bos|eos|mask|extra_id_\d+|(?:start|end)_of_turn)>
    | <\|\w+\|>                   # as in <|endoftext|>
    | \[(?:PAD|UNK|CLS|SEP|MASK)\]
    """,
    re.VERBOSE,
)


def count_with_special_tokens(summaries: Iterable[str]) -> int:
    bracketed = [text for text in summaries if "<" in text or "[" in text]
    return sum(bool(_SPECIAL_TOKEN.search(text)) for text in bracketed)


def notice_special_tokens(count: int, total: int) -> None:
    if count:
        notice(
            f"{count:,} of {total:,} summaries hold a model's tokens, such as <think> or <pad>, "
            "which are read as words; decode without them"
        )
