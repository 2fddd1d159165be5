"""The type of a NumPy array whose element type does not matter."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
