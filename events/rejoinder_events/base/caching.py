"""Caching what is worked out from the large maps of the state, which most commands leave alone."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

_KEPT_RESULTS = 256


class _Arguments:
    """It holds on to the arguments, so that no other object can take the id of one."""

    __slots__ = ("_key", "values")

    def __init__(self, values: tuple[Any, ...]) -> None:
        self.values = values
        self._key = tuple([id(each) if type(each) is dict else each for each in values])

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Arguments) and other._key == self._key


def cached_by_identity(function: Function) -> Function:
    """Like `lru_cache`, but a dict matches only itself. State is immutable, so a changed map is a new one."""

    @lru_cache(_KEPT_RESULTS)
    def cached(arguments: _Arguments) -> Any:
        return function(*arguments.values)

    return cast(Function, wraps(function)(lambda *values: cached(_Arguments(values))))
