"""Work that the first roll would otherwise pay for, which a server does in a thread as it starts."""

from collections.abc import Callable
from importlib import import_module

WARM_UPS: list[Callable[[], object]] = []
"""A procedure adds any cached odds that take more than a millisecond to work out."""


def warm_up() -> None:
    import_module("icepool")
    for work in WARM_UPS:
        work()
