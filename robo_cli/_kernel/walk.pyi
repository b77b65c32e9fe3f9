from array import array

import numpy as np
from numpy.typing import NDArray

def spread(
    tile: NDArray[np.float32] | memoryview[float],
    top: int,
    left: int,
    values: NDArray[np.float64] | array[float],
    sums: NDArray[np.float64] | array[float],
) -> None: ...
