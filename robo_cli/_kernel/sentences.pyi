from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

class Sentences:
    def __init__(
        self, sentences: Iterable[Iterable[Hashable]], weights: Mapping[Any, float] | None = None
    ) -> None: ...
    @staticmethod
    def from_ids(
        ids: NDArray[np.int32], starts: NDArray[np.int64], weights: NDArray[np.float64]
    ) -> Sentences: ...
    def __len__(self) -> int: ...
    def vocabulary(self) -> dict[Any, float]: ...
