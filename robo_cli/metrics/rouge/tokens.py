"""What ROUGE counts in a text."""

import re
from collections import Counter
from collections.abc import Callable, Hashable
from functools import cache, cached_property, lru_cache
from itertools import chain

from robo_cli.settings import Settings
from robo_cli.text.languages import stems
from robo_cli.text.sentences import split_sentences
from robo_cli.text.words import first_words, words

_LONGEST_SKIP = 4
_find_ascii = re.compile("[a-z0-9]+").findall


@cache
def _porter() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer

    return lru_cache(maxsize=1 << 16)(PorterStemmer().stem)


def tokenize(text: str, settings: Settings, language: str) -> list[str]:
    if settings.rouge_tokens == "unicode":
        return stems(words(text), language) if settings.rouge_stem else words(text)
    tokens = _find_ascii(text.lower())
    if settings.rouge_stem:  # as rouge-score and the Perl script do, short words stay whole
        return [_porter()(token) if len(token) > 3 else token for token in tokens]
    return tokens


class Text:
    """A summary or a reference, with each view of it worked out once."""

    def __init__(self, text: str, settings: Settings, language: str) -> None:
        self.text = first_words(text, settings.limit_words) if settings.limit_words else text
        self.settings, self.language = settings, language
        self.tokens = tokenize(self.text, settings, language)
        self._grams: dict[str, Counter[Hashable]] = {}

    @cached_property
    def sentences(self) -> list[list[str]]:
        found = split_sentences(self.text, self.language, self.settings.sentences)
        return [tokenize(sentence, self.settings, self.language) for sentence in found]

    def grams(self, metric: str) -> Counter[Hashable]:
        if metric not in self._grams:
            tokens = self.tokens
            if metric == "rouge1":
                self._grams[metric] = Counter(tokens)
            elif metric == "rougeSU4":
                # Ordered pairs, and every word but the last, as ROUGE-1.5.5 has it.
                pairs = (
                    zip(tokens, tokens[gap + 1 :], strict=False) for gap in range(_LONGEST_SKIP + 1)
                )
                self._grams[metric] = Counter(chain(tokens[:-1], *pairs))
            else:
                shifted = (tokens[start:] for start in range(int(metric[-1])))
                self._grams[metric] = Counter(zip(*shifted, strict=False))
        return self._grams[metric]
