from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

class Numbering:
    def __init__(
        self,
        table: bytes,
        split: Callable[[str], Iterable[str]] | None = None,
        stem: Callable[[list[str]], list[str]] | None = None,
        trailing: bytes = b"",
    ) -> None: ...
    def number(
        self, texts: Iterable[str]
    ) -> tuple[list[str], NDArray[np.int32], NDArray[np.int64]]: ...
