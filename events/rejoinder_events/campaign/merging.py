"""How what a file says is joined to what a table already has. Nothing of the table's is ever dropped."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias, TypeVar

from msgspec.structs import replace

from rejoinder_events.campaign.contents import TriggerEntry
from rejoinder_events.characters import Discovery, Trigger
from rejoinder_events.text import fold_case

Entry: TypeAlias = dict[str, Any]
Chain: TypeAlias = tuple[Discovery, ...]
Worded = TypeVar("Worded", Trigger, Discovery)


def namesake(entries: Mapping[str, Entry], name: str) -> Entry:
    """A copy of the entry of that name, less the lists that are joined by id below."""
    entry = entries.get(fold_case(name), {})
    return {key: value for key, value in entry.items() if key not in ("triggers", "discoveries")}


def laid_over(old: Any, new: Any) -> Any:
    """Tables are joined key by key. Any other new value replaces the old."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    spellings = {fold_case(key): key for key in old}
    given = {spellings.get(fold_case(key), key): value for key, value in new.items()}
    return old | {key: laid_over(old.get(key), value) for key, value in given.items()}


def joined_triggers(
    old: Sequence[Trigger], entries: Sequence[TriggerEntry], new_id: Callable[[], str]
) -> tuple[Trigger, ...]:
    """A trigger with the same words keeps its id, and with it whatever play has done to it."""
    joined = {trigger.id: trigger for trigger in old}
    unmatched = _by_text(sorted(old, key=lambda trigger: trigger.retired))
    for entry in entries:
        namesakes = unmatched.get(fold_case(entry.text))
        id = namesakes.pop(0).id if namesakes else new_id()
        joined[id] = Trigger(entry.kind, entry.text, id)
    return tuple(joined.values())


def joined_chains(old: Sequence[Chain], new: Sequence[Chain]) -> tuple[Chain, ...]:
    """A step with the same words keeps its id, so what has been found stays found."""
    unmatched = _by_text(step for chain in old for step in chain)

    def matched(step: Discovery) -> Discovery:
        if not (namesakes := unmatched.get(fold_case(step.text))):
            return step
        match = namesakes.pop(0)
        return replace(step, id=match.id, trigger=step.trigger or match.trigger)

    joined = [[matched(step) for step in chain] for chain in new]
    homes = {step.id: chain for chain in joined for step in chain}
    untouched = [chain for chain in old if not any(step.id in homes for step in chain)]
    for chain in old:
        _keep_omitted(chain, homes)
    return (*untouched, *map(tuple, joined))


def _by_text(things: Iterable[Worded]) -> dict[str, list[Worded]]:
    groups: dict[str, list[Worded]] = {}
    for thing in things:
        groups.setdefault(fold_case(thing.text), []).append(thing)
    return groups


def _keep_omitted(old: Chain, homes: Mapping[str, list[Discovery]]) -> None:
    """Put each step that the file leaves out back after the one that it followed."""
    home, index = next((homes[step.id] for step in old if step.id in homes), []), 0
    for step in old:
        if step.id in homes:
            home = homes[step.id]
            index = [each.id for each in home].index(step.id)
        else:
            home.insert(index, step)
        index += 1
