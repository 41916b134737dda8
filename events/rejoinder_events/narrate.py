"""Events in words. A narrator is given an event and names, and nothing else of the state."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, TypeAlias

from msgspec.structs import replace

from rejoinder_events.dispatch import Handlers
from rejoinder_events.events import Event, HandEvent, InHand
from rejoinder_events.frozen import Frozen
from rejoinder_events.ids import SeatId, TextId

Names: TypeAlias = Callable[[str], str]
Tone: TypeAlias = Literal["play", "scene", "roll", "story", "card", "speech", "aside", "note"]


class Line(Frozen, omit_defaults=True):
    text: str
    tone: Tone = "play"
    speaker: str = ""
    id: TextId = ""
    """Set where the GM can strike the line."""
    seats: tuple[SeatId, ...] = ()
    """Set where only these seats and the GM receive it."""
    secret: bool = False
    """Set where only the GM receives it."""


narrates: Handlers[Line | str] = Handlers("event")
"""Registers `(event, name) -> Line | str`. Only an event that can be struck may quote free text."""

captions: Handlers[str] = Handlers("event")
"""Registers `(event, name) -> str` to name, on the undo button, an event that has no narration."""


def narrate(event: Event, name: Names) -> Line | None:
    told = event.event if isinstance(event, InHand) else event
    narrator = narrates.get(type(told))
    if narrator is None or not (words := narrator(told, name)):
        return None
    line = Line(words) if isinstance(words, str) else words
    if event.layer == "public":
        return line
    return replace(line, seats=event.seats) if isinstance(event, HandEvent) else replace(line, secret=True)


def narration(events: Iterable[Event], name: Names) -> tuple[Line, ...]:
    return tuple([line for event in events if (line := narrate(event, name))])


def headline(events: Iterable[Event], name: Names) -> str:
    """An action in one line that quotes no free text."""
    fallback = "the last step"
    for event in events:
        if event.text_id:
            fallback = "a reveal"
        elif line := narrate(event, name):
            if line.tone != "note":
                return line.text
            fallback = line.text
        else:
            fallback = _caption(event, name) or fallback
    return fallback


def _caption(event: Event, name: Names) -> str:
    told = event.event if isinstance(event, InHand) else event
    captioner = captions.get(type(told))
    return captioner(told, name) if captioner else ""


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def count(number: int, thing: str, things: str = "") -> str:
    return f"{number} {thing if number == 1 else things or thing + 's'}"


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)
