"""Summaries beside their references, tokenized once for every kind of ROUGE."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from robo_cli._kernel.strings import distinct
from robo_cli.metrics import names_of
from robo_cli.metrics.rouge.tokens import scored_parts, tokenize
from robo_cli.settings import Settings
from robo_cli.text.prepared import Ints, Numbered
from robo_cli.text.sentences import split_sentences


def sentence_rule(settings: Settings) -> str:
    """How ROUGE-Lsum finds sentences. Both of the other tools take a line for one."""
    return "lines" if settings.rouge_like and settings.sentences == "auto" else settings.sentences


class Pairs:
    """Each summary with each of its references: by system, then by cluster, then by reference.

    Attributes:
        texts: The distinct texts, as they are scored.
        summaries: The index in `texts` of each pair's summary.
        references: The same for its reference.
        sizes: How many pairs each summary is in.
    """

    def __init__(
        self,
        summaries: Sequence[Sequence[str]],
        references: Sequence[Sequence[str]],
        settings: Settings,
        language: str,
    ) -> None:
        self.settings, self.language = settings, language
        texts, indices = distinct([*chain(*summaries), *chain.from_iterable(references)])
        self.texts = scored_parts(texts, settings)
        self.sizes = np.concatenate([np.fromiter(map(len, references), np.int64)] * len(summaries))
        self.summaries = indices[: len(self.sizes)].repeat(self.sizes)
        self.references = np.concatenate([indices[len(self.sizes) :]] * len(summaries))

    @cached_property
    def sentences(self) -> tuple[Numbered, Ints]:
        """The tokens of all sentences, and the index of each text's first one, then of the end."""
        rule, sentences, firsts = sentence_rule(self.settings), list[str](), [0]
        for text in self.texts:
            if rule == "lines":
                sentences += text.split("\n")
            else:
                sentences += split_sentences(text, self.language, rule)
            firsts.append(len(sentences))
        return tokenize(sentences, self.settings, self.language), np.array(firsts, np.int64)

    @cached_property
    def words(self) -> Numbered:
        """The tokens of each text."""
        # A text has the tokens of its lines, so those serve if they are needed anyway.
        if "rougeLsum" in names_of(self.settings) and sentence_rule(self.settings) == "lines":
            lines, firsts = self.sentences
            return Numbered(lines.vocabulary, lines.ids, lines.starts[firsts])
        return tokenize(self.texts, self.settings, self.language)
