"""Characters: their sheets, what play leaves on them, and what the GM knows of them."""

from typing import Literal, TypeAlias

from rejoinder_events.frozen import Frozen
from rejoinder_events.ids import CharId, SeatId
from rejoinder_events.other_games import MorkBorg, Ose, Template

Kind: TypeAlias = Literal["pc", "ally", "npc"]
Fate: TypeAlias = Literal["well", "hurt", "captured", "dead"]
TriggerKind: TypeAlias = Literal["+", "-", "desire"]

PC_STATS = ("strong", "agile", "imposing", "resilient", "sneaky", "observant")


class Part(Frozen, forbid_unknown_fields=True):
    """A piece of state. It is sent whole, defaults and all, so that no client need know a default."""


class Cairn(Part, rename={"strength": "str"}):
    hp: int = 4
    armor: int = 0
    strength: int = 10
    dex: int = 10
    wil: int = 10
    weapon: int = 6
    """The sides of the damage die."""


class Sheet(Part):
    """One stat block for each procedure. Nothing converts between them."""

    tactics: dict[str, int] = {}
    """Keyed in lower case."""
    compulsions: tuple[str, ...] = ()
    grief: int = 0
    """Grief brought to the campaign. What is won in play is in `Marks`."""
    dominance_rate: int | None = None
    skills: dict[str, int] = {}
    resources: dict[str, int] = {}
    """What can be spent on a contest, such as mulligans and Luck."""
    abilities: dict[str, int] = {}
    proficiencies: tuple[str, ...] = ()
    kit: str = ""
    kit_lacks: tuple[str, ...] = ()
    """The kit's requirements that the sheet does not meet. It is worked out on saving."""
    cairn: Cairn | None = None
    ose: Ose | None = None
    mork_borg: MorkBorg | None = None
    template: Template | None = None

    @property
    def other_game(self) -> Ose | MorkBorg | None:
        return self.ose or self.mork_borg


class Character(Part):
    """What everyone may know. An NPC's numbers are in its `Dossier`, so its sheet here stays blank."""

    id: CharId
    name: str
    kind: Kind = "npc"
    about: str = ""
    sheet: Sheet = Sheet()
    seat: SeatId = ""
    auto_defend: bool = False
    retired: bool = False


class Trigger(Part):
    kind: TriggerKind
    text: str
    id: str = ""
    retired: bool = False


class Discovery(Part):
    text: str
    id: str = ""
    trigger: str = ""
    """The id of a trigger that this touches when played as leverage."""


class Dossier(Part):
    """A character as the GM knows it. An NPC is only this until it first appears."""

    character: Character
    notes: str = ""
    triggers: tuple[Trigger, ...] = ()
    chains: tuple[tuple[Discovery, ...], ...] = ()


class Condition(Part):
    name: str
    modifier: int = -1


class Marks(Part):
    """What play has left on a character. It lasts from scene to scene."""

    grief: int = 0
    conditions: tuple[Condition, ...] = ()
    compulsions: tuple[str, ...] = ()
    blood_paid: int = 0
    strength_lost: int = 0
    fate: Fate = "well"
    spent: dict[str, int] = {}
    reactions: dict[CharId, int] = {}
    ignored: tuple[str, ...] = ()
    """The GM's private notes of contest results that a player did not play to."""


UNMARKED = Marks()
