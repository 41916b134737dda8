"""From the bytes of a campaign file to a `Campaign`, or to a list of all that is wrong with it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import convert, inspect

from rejoinder_events.campaign.conform import (
    conform,
    conform_fields,
    expected,
    known_keys,
    note_missing,
    plain_word,
    type_of,
)
from rejoinder_events.campaign.contents import BOOKKEEPING, Campaign, CharacterEntry, Name, SceneEntry
from rejoinder_events.campaign.merging import Entry, laid_over, namesake
from rejoinder_events.campaign.mistakes import BadCampaign, Mistake, Mistakes, Path, TooManyMistakes, quoted
from rejoinder_events.campaign.references import resolve
from rejoinder_events.campaign.rehearsal import rehearse
from rejoinder_events.campaign.sheets import checked_sheet
from rejoinder_events.campaign.toml_text import Lines, decode, parse
from rejoinder_events.campaign.writing import document_of
from rejoinder_events.frozen import Frozen
from rejoinder_events.limits import CHARACTERS, PLANS
from rejoinder_events.scenes import PROCEDURES, Plan, Rules
from rejoinder_events.text import fold_case, tidy


def read_campaign(data: bytes | str, source: str, over: Campaign | None = None) -> Campaign:
    """Raises `BadCampaign`. `source` names the file in its message.

    A file read `over` a table's campaign may name that table's characters, and what it leaves unsaid of a
    character, scene or rule is taken from there. Any other file must found a table and start each scene.
    """
    text = decode(data, source)
    document = parse(text, source)
    if not document:
        raise BadCampaign(source, [Mistake("The file is empty.")])
    mistakes = Mistakes()
    with suppress(TooManyMistakes):
        campaign = resolve(
            _Reader(over or Campaign(), mistakes).campaign(document), over or Campaign(), mistakes
        )
        if over is None:
            rehearse(campaign, mistakes)
    if mistakes.causes:
        lines = Lines(text)
        located = [_locate(path, cause, document, lines) for path, cause in mistakes.causes.items()]
        raise BadCampaign(source, sorted(located, key=lambda mistake: mistake.line))
    return campaign


class _SceneKeys(Frozen):
    """What a scene's entry has besides its plan, or is stricter about."""

    title: Name
    kind: str = ""
    draft: bool = False


def _fields(struct: type) -> dict[str, inspect.Field]:
    return {field.encode_name: field for field in type_of(struct).fields if field.name not in BOOKKEEPING}


class _Reader:
    """Entries keep their places even when faulty, so that a later check can point at them."""

    def __init__(self, over: Campaign, mistakes: Mistakes) -> None:
        before = document_of(over)
        self.old_rules = before["rules"]
        self.old_characters = {fold_case(entry["name"]): entry for entry in before["character"]}
        self.old_scenes = {fold_case(entry["title"]): entry for entry in before["scene"]}
        self.mistakes = mistakes

    def campaign(self, document: Entry) -> Campaign:
        given = known_keys(document, ("title", "rules", "character", "scene"), (), self.mistakes)
        title = conform(given["title"], type_of(Name), ("title",), self.mistakes) if "title" in given else ""
        return Campaign(
            tidy(title),
            tuple(self.rules(given.get("rules", {}))),
            tuple(self.character(*each) for each in self.entries(given, "character", CHARACTERS)),
            tuple(self.scene(*each) for each in self.entries(given, "scene", PLANS)),
        )

    def entries(self, given: Entry, key: str, limit: int) -> list[tuple[Entry, Path]]:
        entries = given.get(key, [])
        if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
            self.mistakes.add((key,), f"Begin each {key} with the heading [[{key}]], in double brackets.")
        elif len(entries) > limit:
            self.mistakes.add((key,), f"There can be at most {limit} {key}s.")
        else:
            return [(entry, (key, index)) for index, entry in enumerate(entries)]
        return []

    def rules(self, tables: object) -> Iterator[Rules]:
        if not isinstance(tables, dict):
            self.mistakes.add(("rules",), expected("a table, such as [rules.manipulation]", tables))
            return
        for name, table in known_keys(tables, PROCEDURES, ("rules",), self.mistakes).items():
            kind = PROCEDURES[name].rules
            given = conform(table, type_of(kind), ("rules", name), self.mistakes)
            yield convert(laid_over(self.old_rules.get(name, {}), given), kind)

    def character(self, table: Entry, path: Path) -> CharacterEntry:
        given = conform_fields(table, _fields(CharacterEntry), path, self.mistakes)
        given["name"] = tidy(given["name"])
        old = namesake(self.old_characters, given["name"])
        if given.get("player") or given.get("ally"):
            old |= {"player": False, "ally": False}
        return checked_sheet(convert(laid_over(old, given), CharacterEntry), given, path, self.mistakes)

    def scene(self, table: Entry, path: Path) -> SceneEntry:
        kind = self.kind_of(table, path)
        if not kind:
            return SceneEntry(Plan(title="?"))
        plan = PROCEDURES[kind].plan
        given = conform_fields(table, _fields(plan) | _fields(_SceneKeys), path, self.mistakes)
        given |= {"kind": kind, "title": tidy(given["title"])}
        old = namesake(self.old_scenes, given["title"])
        if old.get("kind") != kind:
            old = {key: value for key, value in old.items() if key in Plan.__struct_fields__}
        entry = laid_over(old, given)
        draft = entry.pop("draft", False)
        return SceneEntry(convert(entry, plan), draft)

    def kind_of(self, table: Entry, path: Path) -> str:
        written = [value for key, value in table.items() if plain_word(key) == "kind"]
        if not written:
            note_missing("kind", table, path, self.mistakes)
            return ""
        kind: str = conform(
            written[0], inspect.LiteralType(tuple(PROCEDURES)), (*path, "kind"), self.mistakes
        )
        return "" if self.mistakes.within(*path, "kind") else kind


def _locate(path: Path, cause: str, document: Entry, lines: Lines) -> Mistake:
    """Follow a path through the file as it was spelt, naming each step."""
    value: Any = document
    written: Path = ()
    place = ""
    for step in path:
        if isinstance(step, int):
            value = value[step] if isinstance(value, list) and step < len(value) else None
            place += f" {_label(value) or step + 1}"
        else:
            step, value = _spelt(step, value)
            place += f"{', ' if place else ''}{quoted(step)[1:-1]}"
        written = (*written, step)
    return Mistake(cause, lines.of(written), place)


def _spelt(key: str, table: object) -> tuple[str, object]:
    items = table if isinstance(table, dict) else {}
    spelling = (
        key if key in items else next((each for each in items if plain_word(each) == plain_word(key)), key)
    )
    return spelling, items.get(spelling)


def _label(entry: object) -> str:
    name = _spelt("name", entry)[1] or _spelt("title", entry)[1]
    return quoted(name) if isinstance(name, str) and name.strip() else ""
