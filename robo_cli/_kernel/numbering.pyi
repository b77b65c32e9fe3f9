from array import array
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

_Token = TypeVar("_Token")

class Numbering(Generic[_Token]):
    def __init__(
        self,
        table: bytes,
        split: Callable[[str], Iterable[_Token]] | None = None,
        stem: Callable[[list[_Token]], list[_Token]] | None = None,
        trailing: bytes = b"",
    ) -> None: ...
    def number(self, texts: Iterable[str]) -> tuple[list[_Token], array[int], array[int]]: ...
    def tokenize(self, text: str) -> list[_Token]: ...
