from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

def number_chunks(
    texts: Iterable[str], table: bytes, trailing: bytes = b""
) -> tuple[list[str], NDArray[np.int32], NDArray[np.int64]]: ...
def substitute(
    ids: NDArray[np.int32], starts: NDArray[np.int64], replacements: Iterable[Iterable[str]]
) -> tuple[list[str], NDArray[np.int32], NDArray[np.int64]]: ...
