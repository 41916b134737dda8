"""What a test would do if the GM closed it now (rules 4, 7 and 9)."""

from itertools import groupby
from typing import cast

from rejoinder_events.contest.outcomes import outcome_of, worded
from rejoinder_events.contest.rules import Outcome, Skill
from rejoinder_events.contest.state import Contest, Effect, pcs_among, workings_of
from rejoinder_events.contest.tricks import trick_of
from rejoinder_events.frozen import Frozen
from rejoinder_events.ids import CharId
from rejoinder_events.narrate import listed
from rejoinder_events.state import Seen


class Verdict(Frozen):
    by: CharId
    targets: tuple[CharId, ...]
    text: str
    effect: Effect
    false_answer: bool | None
    """None where no answer is in doubt."""


def verdicts(scene: Contest, seen: Seen) -> list[Verdict]:
    """One for each band that was reached, best first. A simple roll or a stalemate has none."""
    found = []
    ranked = sorted(scene.rolled.results, key=lambda result: -result.margin)
    for band, results in groupby(ranked, key=lambda result: result.band):
        by, targets = scene.aggressor, tuple(result.defender for result in results)
        if scene.mutual and not scene.rolled.passed:
            by, targets = scene.defender, (scene.aggressor,)
        if band:
            # A trick that works reads as what it passed for. One that fails is seen for what it was.
            exposed = trick_of(scene, seen, by) if band in ("rebuffed", "routed") else None
            skill = exposed or cast(Skill, scene.rolled.scores[by].skill)
            found.append(_verdict(scene, seen, by, targets, outcome_of(scene.rules, skill, band)))
    return found


def _verdict(
    scene: Contest, seen: Seen, by: CharId, targets: tuple[CharId, ...], outcome: Outcome
) -> Verdict:
    text = worded(outcome, seen.name(by), listed([seen.name(each) for each in targets]))
    false = workings_of(scene, seen).candour <= outcome.false_answer if outcome.false_answer else None
    return Verdict(by, targets, text, _effect(outcome, bool(pcs_among(targets, seen))), false)


def _effect(outcome: Outcome, on_a_pc: bool) -> Effect:
    """Only Oration and Seduction move a PC's reaction, and only Intimidation tries a PC's morale."""
    moves = not on_a_pc or outcome.skill in ("Oration", "Seduction")
    shakes = not on_a_pc or outcome.skill == "Intimidation"
    return Effect(outcome.reaction if moves else 0, outcome.seconds, outcome.price, outcome.morale and shakes)


def bound_pcs(scene: Contest, seen: Seen) -> list[CharId]:
    """The PCs who lost the test, and so have a result to play to."""
    results = [result for result in scene.rolled.results if result.winner]
    losers = [each.defender if each.winner == scene.aggressor else scene.aggressor for each in results]
    return pcs_among(tuple(dict.fromkeys(losers)), seen)
