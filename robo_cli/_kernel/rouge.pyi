import numpy as np
from numpy.typing import NDArray

from robo_cli.text.prepared import Numbered

class Counter:
    def __init__(self, texts: Numbered) -> None: ...
    def overlaps(
        self, summaries: NDArray[np.int64], references: NDArray[np.int64]
    ) -> NDArray[np.int64]: ...

class Ngrams(Counter):
    def __init__(self, texts: Numbered, n: int) -> None: ...

class SkipBigrams(Counter):
    def __init__(self, texts: Numbered, gap: int) -> None: ...

class Subsequences(Counter): ...

class UnionSubsequences(Counter):
    def __init__(self, sentences: Numbered, firsts: NDArray[np.int64]) -> None: ...
