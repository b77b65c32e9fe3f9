import numpy as np
from numpy.typing import NDArray

def pool(
    overlaps: NDArray[np.int64], sizes: list[int], pooling: str, like: str | None
) -> NDArray[np.float64]: ...
