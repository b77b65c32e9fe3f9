from collections.abc import Sequence, Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray

CHARACTER_NGRAMS: tuple[str, ...]

class Pairs:
    longest: int
    has_empty_reference: bool
    def __init__(
        self, rows: tuple[Sized, Any, Any], firsts: list[int], sizes: list[int]
    ) -> None: ...
    def __len__(self) -> int: ...
    def indices(self) -> list[tuple[int, int]]: ...
    def overlaps(
        self, metrics: Sequence[str], part: int = 0, parts: int = 1
    ) -> NDArray[np.int64]: ...
