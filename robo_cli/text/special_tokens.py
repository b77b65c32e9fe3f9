"""Tokens that a language model's tokenizer or template leaves in its output."""

import re
from collections.abc import Sequence

from robo_cli._kernel.strings import texts_holding
from robo_cli.errors import notice

# Each choice starts with a plain character, which lets the search skip all other characters.
_SPECIAL_TOKEN = re.compile(
    r"""
    </?think(?:ing)?>             # around a model's reasoning
    | <(?:pad|unk|bos|eos|mask|extra_id_\d+|(?:start|end)_of_turn)>
    | <\|\w+\|>                   # as in <|endoftext|>
    | \[(?:PAD|UNK|CLS|SEP|MASK)\]
    | @@(?=\s) | \#\#(?<=\s\#\#)\w | ▁  # pieces of words, from BPE, WordPiece and SentencePiece
    | \\n                         # a line break that is still escaped
    """,
    re.VERBOSE,
)


def count_with_special_tokens(summaries: Sequence[str]) -> int:
    suspects = texts_holding(summaries, "<-<[-[\\-\\@-@#-#▁-▁")
    return sum(bool(_SPECIAL_TOKEN.search(summaries[index])) for index in suspects)


def notice_special_tokens(count: int, total: int) -> None:
    if count:
        notice(
            f"{count:,} of {total:,} summaries hold a model's tokens, such as <think>, <pad> or "
            "the piece bak@@, which are read as words; decode without them"
        )
