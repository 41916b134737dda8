"""The choices before a roll: a skill, a counter, leverage, or a way out."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rejoinder_events.contest import commands as c
from rejoinder_events.contest.odds import chance_of
from rejoinder_events.contest.prompts.rulings import adjustments
from rejoinder_events.contest.rules import Skill
from rejoinder_events.contest.scoring import SIMPLE_DIFFICULTY
from rejoinder_events.contest.skills import (
    PURPOSES,
    best_counter,
    counters_to,
    is_switched_off,
    mastery,
    usable_skills,
)
from rejoinder_events.contest.state import Contest
from rejoinder_events.contest.tricks import GUISE, is_disguised, planned_skill, true_attack
from rejoinder_events.ids import GM, CharId, Who
from rejoinder_events.narrate import signed
from rejoinder_events.prompts import Choice
from rejoinder_events.state import Seen
from rejoinder_events.text import fold_case


def skills(scene: Contest, who: Who, seen: Seen) -> Iterator[Choice]:
    sheet, usable = seen.sheet(who), usable_skills(seen)
    planned = planned_skill(scene, seen)
    if scene.crowd or planned in usable:
        usable = [each for each in usable if each == (planned or "Oration")]
    trained = [each for each in usable if mastery(sheet, each)]
    group = f"A simple roll, {scene.simple}" if scene.simple else "Skill"
    for skill in sorted(usable, key=lambda each: -mastery(sheet, each)):
        guise = f", shown as {GUISE}" if is_disguised(scene, who, skill) else ""
        label = f"{skill} {mastery(sheet, skill)}: {PURPOSES[skill]}{guise}"
        minor = bool(trained) and skill not in trained
        odds = _attack_odds(scene, seen, skill)
        yield Choice(label, c.PickSkill(skill), "Untrained" if minor else group, minor, odds=odds)
    yield from adjustments(scene, seen) if seen.screen else _leverage(scene, who, seen)
    yield Choice("Let it drop", c.DropContest(), "Or", minor=bool(usable))


def _attack_odds(scene: Contest, seen: Seen, skill: Skill) -> float | None:
    """Against the defender's best counter."""
    rolled: dict[CharId, str] = {scene.aggressor: skill}
    if not scene.simple:
        if scene.crowd or scene.mutual:
            return None
        rolled[scene.defender] = best_counter(seen, scene.defender, skill)
    return chance_of(scene.aggressor, scene, seen, rolled)


def counters(scene: Contest, who: Who, seen: Seen) -> Iterator[Choice]:
    if who == GM and scene.crowd:
        yield Choice("Each listener uses their best counter", c.PickCounter(), "Counter")
    else:
        yield from _counters_of(scene, scene.defender if who == GM else who, seen)
    if who == GM:
        yield from _simple_rolls(scene, seen)
        yield from adjustments(scene, seen)
    else:
        yield from _leverage(scene, who, seen)
    yield from _ways_out(scene, who)


def _counters_of(scene: Contest, defender: CharId, seen: Seen) -> Iterator[Choice]:
    sheet, attack = seen.sheet(defender), true_attack(scene, seen)
    usual: Sequence[str] = usable_skills(seen) if scene.mutual else (*counters_to(attack), *scene.allowed)
    # The GM, who may allow any counter, is offered the rest of the sheet too.
    others = sheet.skills if defender in scene.veiled and not scene.mutual else ()
    offered: dict[str, Choice] = {}
    for names, group in ((usual, "Counter"), (others, "Allow another counter")):
        for skill in sorted(names, key=lambda each: -mastery(sheet, each)):
            if not is_switched_off(skill, seen):
                minor = group != "Counter" or (scene.mutual and bool(offered) and not mastery(sheet, skill))
                odds = chance_of(defender, scene, seen, {scene.aggressor: attack, defender: skill})
                label = f"{skill} {mastery(sheet, skill)}"
                offered.setdefault(
                    fold_case(skill), Choice(label, c.PickCounter(skill), group, minor, odds=odds)
                )
    yield from offered.values()


def _simple_rolls(scene: Contest, seen: Seen) -> Iterator[Choice]:
    if scene.crowd or scene.mutual:
        return
    attack = {scene.aggressor: true_attack(scene, seen)}
    for difficulty, amount in SIMPLE_DIFFICULTY.items():
        odds = chance_of(scene.aggressor, replace(scene, simple=difficulty), seen, attack)
        label = f"{difficulty.capitalize()} ({signed(amount)})"
        yield Choice(label, c.RollSimply(difficulty), "A small matter: simple roll", minor=True, odds=odds)


def _leverage(scene: Contest, who: Who, seen: Seen) -> Iterator[Choice]:
    opponents = scene.opponents(who)
    clues = [card for card in seen.public.play.cards.values() if card.kind == "clue"]
    for card in sorted(clues, key=lambda card: card.subject not in opponents):
        if card.id not in scene.played:
            yield Choice(card.text, c.PlayLeverage(card.id), "Leverage", minor=card.subject not in opponents)


def _ways_out(scene: Contest, who: Who) -> Iterator[Choice]:
    if not (scene.covert or scene.crowd):
        yield Choice("Decline, which usually means giving in", c.Decline(), "Or", minor=True, grave=True)
    if who != GM and scene.aggressor not in scene.veiled:
        yield Choice("Refuse a contest between PCs, at no cost", c.DropContest(), "Or")
    elif who != GM and scene.crowd:
        yield Choice("Walk out of the speech", c.DropContest(), "Or", minor=True)
