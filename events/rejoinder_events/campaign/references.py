"""Finding the characters and triggers that a file mentions, and giving each mention its proper spelling."""

from collections.abc import Sequence

from msgspec.structs import replace

from rejoinder_events.campaign.contents import (
    Campaign,
    CharacterEntry,
    LinkedDiscovery,
    SceneEntry,
    Step,
    recast,
)
from rejoinder_events.campaign.mistakes import Mistakes, Path, advice, quoted
from rejoinder_events.text import fold_case


def resolve(campaign: Campaign, over: Campaign, mistakes: Mistakes) -> Campaign:
    _check_distinct([each.name for each in campaign.characters], "character", "name", mistakes)
    _check_distinct([each.plan.title for each in campaign.scenes], "scene", "title", mistakes)
    index = _Index((*over.characters, *campaign.characters), mistakes)
    return replace(
        campaign,
        characters=tuple(
            index.character(each, ("character", n)) for n, each in enumerate(campaign.characters)
        ),
        scenes=tuple(index.scene(each, ("scene", n)) for n, each in enumerate(campaign.scenes)),
    )


def _check_distinct(names: Sequence[str], kind: str, key: str, mistakes: Mistakes) -> None:
    taken = set()
    for index, name in enumerate(names):
        if fold_case(name) in taken and name != "?":
            mistakes.add((kind, index, key), f"An earlier {kind} has the same {key}.")
        taken.add(fold_case(name))


class _Index:
    def __init__(self, characters: Sequence[CharacterEntry], mistakes: Mistakes) -> None:
        self.names = {fold_case(each.name): each.name for each in characters}
        self.triggers: dict[str, dict[str, str]] = {name: {} for name in self.names}
        for each in characters:
            self.triggers[fold_case(each.name)] |= {fold_case(one.text): one.text for one in each.triggers}
        self.mistakes = mistakes

    def name(self, written: str, path: Path) -> str:
        name = self.names.get(fold_case(written), "")
        if not name:
            hint = advice(written, [each for each in self.names.values() if each != "?"])
            self.mistakes.add(path, f"No character is named {quoted(written)}.{hint}")
        return name

    def scene(self, scene: SceneEntry, path: Path) -> SceneEntry:
        for field in scene.plan.cast_fields:
            cast = getattr(scene.plan, field)
            if isinstance(cast, tuple):
                for index, name in enumerate(cast):
                    self.name(name, (*path, field, index))
            elif cast:
                self.name(cast, (*path, field))
        for field in scene.plan.keyed_fields:
            for name in getattr(scene.plan, field):
                self.name(name, (*path, field, name))
        return replace(scene, plan=recast(scene.plan, lambda name: self.names.get(fold_case(name), "")))

    def character(self, entry: CharacterEntry, path: Path) -> CharacterEntry:
        chains = tuple(
            tuple(self.step(step, entry.name, (*path, "discoveries", n, m)) for m, step in enumerate(chain))
            for n, chain in enumerate(entry.discoveries)
            if chain
        )
        return replace(entry, discoveries=chains)

    def step(self, step: Step, subject: str, path: Path) -> Step:
        if isinstance(step, str):
            return step
        if not step.trigger:
            if step.of:
                self.mistakes.add(
                    (*path, "trigger"), "“of” says whose trigger is meant, and “trigger” is missing."
                )
            return step.text
        owner = self.name(step.of, (*path, "of")) if step.of else subject
        trigger = owner and self.trigger(step.trigger, owner, (*path, "trigger"))
        return (
            LinkedDiscovery(step.text, trigger, "" if owner == subject else owner) if trigger else step.text
        )

    def trigger(self, written: str, owner: str, path: Path) -> str:
        """A trigger is named by its text, or by a part of it that no other of its owner's has."""
        triggers, words = self.triggers[fold_case(owner)], fold_case(written)
        if words in triggers:
            return triggers[words]
        holding = [text for folded, text in triggers.items() if words in folded]
        if len(holding) == 1:
            return holding[0]
        if holding:
            self.mistakes.add(
                path, f"{quoted(written)} fits {len(holding)} of {owner}'s triggers. Write more of it."
            )
        else:
            hint = advice(written, [*triggers.values()])
            self.mistakes.add(path, f"{owner} has no trigger {quoted(written)}.{hint}")
        return ""
