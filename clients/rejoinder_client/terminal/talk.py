"""From what is typed in the chat line to a command."""

from collections.abc import Mapping

from rejoinder_events.commands import Command
from rejoinder_events.ids import GM
from rejoinder_events.refusals import Refused
from rejoinder_events.table.free_rolls import RollDice
from rejoinder_events.table.safety import AddBoundary, Pause
from rejoinder_events.table.talk import Say, Whisper
from rejoinder_events.text import fold_case, tidy
from rejoinder_events.views import View

USAGE = "/as NAME …   /w NAME …   /roll 2d6   /line …   /veil …   /pause"


def command_for(typed: str, view: View) -> Command:
    """Raises `Refused`."""
    text = typed.strip()
    if not text.startswith("/") or text.startswith("//"):
        return Say(text.removeprefix("/"))
    verb, _, rest = text[1:].partition(" ")
    match verb.casefold():
        case "as":
            character, words = _addressed(rest, _voices(view))
            return Say(words, character)
        case "w" | "whisper":
            seats = {seat.id: seat.name for seat in view.public.standing.seats.values() if not seat.removed}
            return Whisper(*_addressed(rest, seats | {GM: "GM"}))
        case "r" | "roll":
            return RollDice(rest)
        case "line" | "veil" as kind:
            return AddBoundary("line" if kind == "line" else "veil", rest)
        case "pause":
            return Pause()
    raise Refused(f"There is no /{verb}. Try: {USAGE}")


def _voices(view: View) -> dict[str, str]:
    ids = [
        *view.public.standing.cast,
        *view.public.play.met,
        *(view.screen.prep.dossiers if view.screen else ()),
    ]
    cast = [view.seen.character(id) for id in ids]
    return {each.id: each.name for each in cast if not each.retired}


def _addressed(text: str, names: Mapping[str, str]) -> tuple[str, str]:
    """Whose name the text starts with, and the rest. A name may have spaces, so the longest wins."""
    words = tidy(text).split(" ")
    ids = {fold_case(name): id for id, name in names.items()}
    for length in range(len(words), 0, -1):
        if found := ids.get(fold_case(" ".join(words[:length]))):
            return found, " ".join(words[length:])
    raise Refused(f"Start with one of these names: {', '.join(names.values())}.")
