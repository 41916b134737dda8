"""A table's prep as a campaign, and a campaign as TOML."""

from collections.abc import Mapping
from typing import Any

import tomli_w
from msgspec import NODEFAULT, Struct, to_builtins
from msgspec.structs import asdict, fields, replace

from rejoinder_events.campaign.contents import (
    BOOKKEEPING,
    Campaign,
    CharacterEntry,
    LinkedDiscovery,
    SceneEntry,
    Step,
    TriggerEntry,
    characters_by_name,
    plans_by_title,
    recast,
)
from rejoinder_events.campaign.merging import Entry
from rejoinder_events.characters import Discovery, Dossier, Sheet
from rejoinder_events.kinds import tag_of
from rejoinder_events.scenes import Plan, procedure_of
from rejoinder_events.state import Play, Seen

_FIRST_KEYS = ("kind", "title", "name", "player", "ally", "about", "stake")


def campaign_of(seen: Seen) -> Campaign:
    """What the GM has prepared. Whatever is retired, and all that play has done, stays out."""
    dossiers = {name: seen.dossier(each.id) for name, each in characters_by_name(seen).items()}
    names = {dossier.character.id: name for name, dossier in dossiers.items()}
    triggers = {
        trigger.id: (name, trigger.text)
        for name, dossier in dossiers.items()
        for trigger in dossier.triggers
        if not trigger.retired
    }
    unplayed = replace(seen, public=replace(seen.public, play=Play()))
    return Campaign(
        seen.public.standing.title,
        tuple(seen.public.standing.rules.values()),
        tuple(_character(name, dossier, triggers) for name, dossier in dossiers.items()),
        tuple(_scene(title, plan, names, unplayed) for title, plan in plans_by_title(seen).items()),
    )


def _character(name: str, dossier: Dossier, triggers: Mapping[str, tuple[str, str]]) -> CharacterEntry:
    def step(discovery: Discovery) -> Step:
        if discovery.trigger not in triggers:
            return discovery.text
        owner, text = triggers[discovery.trigger]
        return LinkedDiscovery(discovery.text, text, "" if owner == name else owner)

    character = dossier.character
    return CharacterEntry(
        **asdict(_as_entered(character.sheet)),
        name=name,
        player=character.kind == "pc",
        ally=character.kind == "ally",
        about=character.about,
        notes=dossier.notes,
        triggers=tuple(TriggerEntry(each.kind, each.text) for each in dossier.triggers if not each.retired),
        discoveries=tuple(tuple(map(step, chain)) for chain in dossier.chains),
    )


def _as_entered(sheet: Sheet) -> Sheet:
    """A sheet less all that the table worked out from it."""
    return replace(sheet, kit_lacks=(), **({"tactics": {}, "grief": 0} if sheet.other_game else {}))


def _scene(title: str, plan: Plan, names: Mapping[str, str], seen: Seen) -> SceneEntry:
    staged = recast(plan, lambda id: id if id in names else "")
    draft = bool(procedure_of(staged).obstacle(staged, seen))
    return SceneEntry(replace(recast(staged, names.__getitem__), id="", title=title), draft)


def document_of(campaign: Campaign, *, defaults: bool = True) -> Entry:
    """A campaign in the shape of its file."""

    def entry(value: Struct, *omitted: str) -> Entry:
        unsaid = {*BOOKKEEPING, *omitted, *(() if defaults else _at_default(value))}
        table = {key: _without_none(each) for key, each in to_builtins(value).items() if key not in unsaid}
        return {key: table[key] for key in (*_FIRST_KEYS, *table) if table.get(key) is not None}

    return {
        "title": campaign.title,
        "rules": {tag_of(rules): entry(rules, "kind") for rules in campaign.rules},
        "character": [entry(character) for character in campaign.characters],
        "scene": [entry(scene.plan) | ({"draft": True} if scene.draft else {}) for scene in campaign.scenes],
    }


def _at_default(value: Struct) -> list[str]:
    return [
        field.encode_name
        for field in fields(value)
        if getattr(value, field.name)
        == (field.default if field.default_factory is NODEFAULT else field.default_factory())
    ]


def _without_none(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_none(each) for key, each in value.items() if each is not None}
    return [_without_none(each) for each in value] if isinstance(value, list | tuple) else value


def write_campaign(campaign: Campaign) -> str:
    document = {key: value for key, value in document_of(campaign, defaults=False).items() if value}
    return tomli_w.dumps(document, multiline_strings=True, indent=2)
