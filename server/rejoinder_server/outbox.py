"""Frames held back while a batch of commits is shown, and then written all together.

Building every frame first and writing afterwards keeps the interpreter and the kernel from pushing each other
out of the processor's caches.
"""

from collections.abc import Callable
from typing import TypeAlias

Letter: TypeAlias = tuple[Callable[[bytes], None], bytes]
"""A socket's `write`, and a frame for it."""


class Outbox:
    def __init__(self) -> None:
        self.held: list[Letter] | None = None
        """A list only while frames are being held."""

    def __enter__(self) -> None:
        self.held = []

    def __exit__(self, *_: object) -> None:
        self.write_held()
        self.held = None

    def write_held(self) -> None:
        """Call this before writing to a socket by any other way, so that its frames keep their order."""
        if letters := self.held:
            self.held = []
            for write, frame in letters:
                write(frame)
