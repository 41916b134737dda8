"""The families of commands, who may send them, and the envelope that carries one."""

from typing import Annotated, ClassVar, Literal, TypeAlias

from msgspec import Meta

from rejoinder_events import kinds
from rejoinder_events.frozen import Frozen
from rejoinder_events.ids import GM, SeatId
from rejoinder_events.limits import LINE_LENGTH, TEXT_LENGTH

Role: TypeAlias = Literal["host", "gm", "player", "spectator", "guest"]


class Viewer(Frozen):
    """Whom a link admits. A guest holds the invite link and has no seat yet."""

    role: Role
    seat: SeatId = ""


THE_HOST = Viewer("host")
THE_GM = Viewer("gm", GM)
A_SPECTATOR = Viewer("spectator")
A_GUEST = Viewer("guest")


class Command(Frozen, omit_defaults=True, forbid_unknown_fields=True, tag_field="type"):
    """Unless its family says otherwise, only the GM may send a command."""

    senders: ClassVar[frozenset[Role]] = frozenset({"gm", "host"})
    text_length: ClassVar[int] = TEXT_LENGTH
    takes_long: ClassVar[bool] = False
    """Deciding it can take long enough for other tables to notice."""


class SeatCommand(Command):
    """Open to the GM and the players at any time."""

    senders = frozenset({"gm", "player"})


class Move(SeatCommand):
    """An answer to a prompt. It is legal exactly when it is one of that prompt's choices."""


class Request(Frozen, omit_defaults=True, forbid_unknown_fields=True, tag="request"):
    id: Annotated[str, Meta(min_length=8, max_length=64, pattern=r"^[A-Za-z0-9_-]+(?!\n)$")]
    """Random, and the same on every resend."""
    command: "kinds.AnyCommand"
    prompt: Annotated[str, Meta(max_length=200)] = ""
    line: Annotated[str, Meta(max_length=LINE_LENGTH)] = ""
    """Words to go with the action, or the text that its choice asks for."""


class Query(Frozen, omit_defaults=True, forbid_unknown_fields=True, tag_field="type"):
    """A question for the server, answered to the asker alone."""

    senders: ClassVar[frozenset[Role]] = frozenset({"gm", "player", "spectator"})
