import numpy as np
from numpy.typing import NDArray

def pool(
    overlaps: NDArray[np.int64], sizes: NDArray[np.int64], pooling: str, like: str | None
) -> NDArray[np.float64]: ...
