import numpy as np
from numpy.typing import NDArray

class Edges:
    size: int
    def __init__(self, cells: NDArray[np.float32], top: int, left: int) -> None: ...
    def add_product(self, values: NDArray[np.float64], sums: NDArray[np.float64]) -> None: ...
