"""The commands that bring a campaign to a table, new or running."""

from collections.abc import Iterator

from msgspec.structs import replace

from rejoinder_events.campaign.contents import (
    Campaign,
    CharacterEntry,
    Step,
    characters_by_name,
    plans_by_title,
    recast,
    spelled_out,
)
from rejoinder_events.campaign.merging import joined_chains, joined_triggers
from rejoinder_events.campaign.mistakes import Path
from rejoinder_events.characters import Character, Discovery, Dossier
from rejoinder_events.commands import Command
from rejoinder_events.dice import Dice
from rejoinder_events.kinds import tag_of
from rejoinder_events.scenes import Plan
from rejoinder_events.state import Public, Screen, Seen
from rejoinder_events.table.cast import SaveCharacter, SaveDossier
from rejoinder_events.table.settings import NameTable, SetRules
from rejoinder_events.table.staging import SavePlan
from rejoinder_events.text import fold_case

UNTITLED = "Untitled campaign"
_EMPTY_TABLE = Seen(Public(), screen=Screen())


def setup_commands(campaign: Campaign, dice: Dice, seen: Seen = _EMPTY_TABLE) -> list[Command]:
    """Characters and scenes that the table has under the same name are updated, and the rest added."""
    return [command for _, command in placed_commands(campaign, dice, seen)]


def placed_commands(
    campaign: Campaign, dice: Dice, seen: Seen = _EMPTY_TABLE
) -> Iterator[tuple[Path, Command]]:
    """Each command with the place in the file that it comes from."""
    title = campaign.title or seen.public.standing.title or UNTITLED
    if title != seen.public.standing.title:
        yield ("title",), NameTable(title)
    for rules in campaign.rules:
        yield ("rules", tag_of(rules)), SetRules(rules)
    setting = _Setting(campaign, dice, seen)
    for index, entry in enumerate(campaign.characters):
        for command in setting.save_character(entry):
            yield ("character", index), command
    for index, scene in enumerate(campaign.scenes):
        for command in setting.save_plan(scene.plan):
            yield ("scene", index), command


class _Setting:
    """Gives out every id first, since a discovery may touch the trigger of a character further down."""

    def __init__(self, campaign: Campaign, dice: Dice, seen: Seen) -> None:
        self.dice, self.seen = dice, seen
        self.plans = {fold_case(title): plan for title, plan in plans_by_title(seen).items()}
        self.cast = {fold_case(name): each for name, each in characters_by_name(seen).items()}
        self.triggers = {name: seen.dossier(each.id).triggers for name, each in self.cast.items()}
        for entry in campaign.characters:
            name = fold_case(entry.name)
            self.cast.setdefault(name, Character(dice.token(), entry.name))
            self.triggers[name] = joined_triggers(self.triggers.get(name, ()), entry.triggers, dice.token)

    def save_character(self, entry: CharacterEntry) -> Iterator[Command]:
        name = fold_case(entry.name)
        character = replace(self.cast[name], kind=entry.kind, about=entry.about, sheet=entry.sheet)
        if character != self.seen.find(character.id):
            yield SaveCharacter(character)
        old = self.seen.dossier(character.id)
        written = [tuple(self._discovery(step, entry.name) for step in chain) for chain in entry.discoveries]
        new = Dossier(old.character, entry.notes, self.triggers[name], joined_chains(old.chains, written))
        if new != old:
            yield SaveDossier(character.id, new.notes, new.triggers, new.chains)

    def _discovery(self, step: Step, subject: str) -> Discovery:
        written = spelled_out(step)
        triggers = self.triggers[fold_case(written.of or subject)] if written.trigger else ()
        touched = (each.id for each in triggers if each.text == written.trigger and not each.retired)
        return Discovery(written.text, self.dice.token(), next(touched, ""))

    def save_plan(self, written: Plan) -> Iterator[Command]:
        plan = recast(written, lambda name: self.cast[fold_case(name)].id)
        old = self.plans.get(fold_case(plan.title))
        if old:
            plan = replace(plan, id=old.id, title=old.title)
        if plan != old:
            yield SavePlan(plan)
