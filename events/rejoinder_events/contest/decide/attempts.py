"""Going from one test to the next: along a plan, or again on the same matter (rules 8 and 10)."""

from msgspec.structs import replace

from rejoinder_events.contest import events as e
from rejoinder_events.contest.reactions import unjudged
from rejoinder_events.contest.state import DIFFICULTY, Contest, Modifier, Workings, with_modifier
from rejoinder_events.referee import Referee
from rejoinder_events.table.staging import close_scene

_MOMENTUM = "Momentum"


def _lasting(scene: Contest, *changes: Modifier) -> tuple[Modifier, ...]:
    modifiers = tuple(each for each in scene.modifiers if not each.once)
    for change in changes:
        modifiers = with_modifier(modifiers, change)
    return modifiers


def _lapsing(modifiers: tuple[Modifier, ...]) -> list[Modifier]:
    """The changes that remove whatever was tied to the last matter's skill."""
    return [replace(each, amount=0) for each in modifiers if each.skill]


def begin_attempt(referee: Referee, number: int, eased_by: int = 0) -> None:
    """Go on to a test of the plan, or past its end to one that the aggressor makes up."""
    scene, workings = referee.scene(Contest), referee.backstage(Workings)
    attempt = workings.attempt(number)
    difficulty = Modifier(scene.aggressor, DIFFICULTY, -attempt.difficulty)
    momentum = Modifier(scene.aggressor, _MOMENTUM, eased_by)
    modifiers = _lasting(scene, *_lapsing(scene.modifiers), difficulty, momentum)
    planned = None if scene.aggressor in scene.veiled else attempt.skill
    referee.emit(e.AttemptBegun(number, planned, attempt.simple, modifiers))
    for modifier in _lapsing(workings.modifiers):
        referee.emit(e.ModifierHidden(scene.id, modifier))
    await_next_pick(referee)


def begin_new_test(referee: Referee) -> None:
    """Rule 8: the last result weighs on the new test, and no earlier one does."""
    scene = referee.scene(Contest)
    winner = scene.rolled.middle.winner
    edge = Modifier(winner, "Last result", scene.rules.last_winner if winner else 0, once=True)
    referee.emit(e.AttemptBegun(scene.number, scene.planned, None, _lasting(scene, edge), again=True))
    await_next_pick(referee)


def await_next_pick(referee: Referee) -> None:
    scene = referee.scene(Contest)
    if not scene.simple and unjudged(scene, referee.seen):
        referee.emit(e.StepReached("reaction"))
    else:
        referee.emit(e.StepReached("counter" if scene.skill else "skill"))


def conclude(referee: Referee, outcome: str, told: str, *, succeeded: bool, eased_by: int = 0) -> None:
    """Rule 10: a success leads to the plan's next test, and anything else ends the scene."""
    number = referee.scene(Contest).number
    if succeeded and number < len(referee.backstage(Workings).attempts):
        begin_attempt(referee, number + 1, eased_by)
    else:
        close_scene(referee, outcome, told)
