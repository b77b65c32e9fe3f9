from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from robo_cli.text.numbering import IdArrays

class Pairs:
    longest: int
    has_empty_reference: bool
    def __init__(self, rows: IdArrays, firsts: list[int], sizes: list[int]) -> None: ...
    def __len__(self) -> int: ...
    def indices(self) -> list[tuple[int, int]]: ...
    def overlaps(
        self, metrics: Sequence[str], part: int = 0, parts: int = 1
    ) -> NDArray[np.int64]: ...
