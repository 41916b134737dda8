"""What a campaign file holds. Where a table has ids, it has names."""

from collections.abc import Callable
from typing import Annotated, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from rejoinder_events.characters import Character, Kind, Part, Sheet, TriggerKind
from rejoinder_events.frozen import Frozen
from rejoinder_events.ids import CharId
from rejoinder_events.limits import LINE_LENGTH, NAME_LENGTH
from rejoinder_events.scenes import Plan, Rules
from rejoinder_events.state import Seen
from rejoinder_events.text import fold_case

Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
Words: TypeAlias = Annotated[str, Meta(min_length=1, max_length=LINE_LENGTH)]

BOOKKEEPING = ("id", "retired", "kit_lacks")
"""The fields of a plan or sheet that belong to a table and never to a file."""


class TriggerEntry(Part):
    kind: TriggerKind
    text: Words


class LinkedDiscovery(Part):
    text: Words
    trigger: str = ""
    """The text of the trigger that it touches."""
    of: str = ""
    """Whose trigger that is, if it is someone else's."""


Step: TypeAlias = Words | LinkedDiscovery


class CharacterEntry(Sheet, kw_only=True):
    name: Name
    player: bool = False
    ally: bool = False
    about: str = ""
    notes: str = ""
    triggers: tuple[TriggerEntry, ...] = ()
    discoveries: tuple[tuple[Step, ...], ...] = ()

    @property
    def kind(self) -> Kind:
        return "pc" if self.player else "ally" if self.ally else "npc"

    @property
    def sheet(self) -> Sheet:
        return Sheet(**{field: getattr(self, field) for field in Sheet.__struct_fields__})


class SceneEntry(Frozen):
    plan: Plan
    draft: bool = False
    """A draft need not be able to start yet."""


class Campaign(Frozen):
    title: str = ""
    rules: tuple[Rules, ...] = ()
    characters: tuple[CharacterEntry, ...] = ()
    scenes: tuple[SceneEntry, ...] = ()


def spelled_out(step: Step) -> LinkedDiscovery:
    return LinkedDiscovery(step) if isinstance(step, str) else step


def recast(plan: Plan, swap: Callable[[str], str]) -> Plan:
    """Swap each character's name for an id, or the reverse. One swapped for nothing leaves the plan."""

    def swapped(cast: str | tuple[str, ...]) -> str | tuple[str, ...]:
        return cast and swap(cast) if isinstance(cast, str) else tuple(filter(None, map(swap, cast)))

    def rekeyed(values: dict[str, object]) -> dict[str, object]:
        return {swap(key): value for key, value in values.items() if swap(key)}

    return replace(
        plan,
        **{field: swapped(getattr(plan, field)) for field in plan.cast_fields},
        **{field: rekeyed(getattr(plan, field)) for field in plan.keyed_fields},
    )


def characters_by_name(seen: Seen) -> dict[str, Character]:
    """A table's characters under the names that its file gives them."""
    ids: dict[CharId, object] = {
        **seen.public.standing.cast,
        **(seen.screen.prep.dossiers if seen.screen else {}),
    }
    characters = [each for each in map(seen.character, ids) if not each.retired]
    return dict(zip(_distinct([each.name for each in characters]), characters, strict=True))


def plans_by_title(seen: Seen) -> dict[str, Plan]:
    plans = [plan for plan in seen.screen.prep.plans.values() if not plan.retired] if seen.screen else []
    return dict(zip(_distinct([plan.title for plan in plans]), plans, strict=True))


def _distinct(names: list[str]) -> list[str]:
    """A table may have two guards. A file tells them apart as “Guard” and “Guard (2)”."""
    reserved = set(map(fold_case, names))
    given: dict[str, str] = {}
    for name in names:
        candidate, number = name, 1
        while fold_case(candidate) in given or (number > 1 and fold_case(candidate) in reserved):
            number += 1
            suffix = f" ({number})"
            candidate = name[: NAME_LENGTH - len(suffix)].rstrip() + suffix
        given[fold_case(candidate)] = candidate
    return list(given.values())
