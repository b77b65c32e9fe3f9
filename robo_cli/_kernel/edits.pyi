from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from robo_cli._kernel.aligner import Aligner
from robo_cli._kernel.sentences import Sentences

def distance(
    a: list[Any], b: list[Any], k: float, weights: Mapping[Any, float] | None
) -> float: ...
def similarity(
    a: list[Any], b: list[Any], k: float, weights: Mapping[Any, float] | None
) -> float: ...

class Edits(Aligner):
    def __init__(
        self,
        sentences: Sentences,
        k: float,
        swaps: bool = False,
        dissimilarity: NDArray[np.float32] | None = None,
    ) -> None: ...
    def script(self) -> list[tuple[Any, Any, float]]: ...
