"""Starting a contest, each of its tests, and the reactions that come first (rules 1, 2, 10 and 14)."""

from msgspec.structs import replace

from rejoinder_events.contest import events as e
from rejoinder_events.contest.commands import JudgeReaction
from rejoinder_events.contest.reactions import reaction_of, unjudged
from rejoinder_events.contest.rules import MOST_AMOUNT, ContestPlan, ContestRules
from rejoinder_events.contest.skills import is_switched_off, usable_skills
from rejoinder_events.contest.state import (
    DIFFICULTY,
    MUTUAL,
    ONE_SIDED,
    Contest,
    Modifier,
    Workings,
    with_modifier,
)
from rejoinder_events.contest.verdicts import pcs_among
from rejoinder_events.dice import Throw
from rejoinder_events.ids import GM, CharId, SeatId
from rejoinder_events.limits import NAME_LENGTH
from rejoinder_events.referee import Referee, decides
from rejoinder_events.state import Seen
from rejoinder_events.table.cast import introduce
from rejoinder_events.table.rolling import roll
from rejoinder_events.table.staging import open_scene

_MOMENTUM = "Momentum"


def _defenders(plan: ContestPlan, seen: Seen) -> tuple[CharId, ...]:
    return tuple(each for each in plan.defenders if seen.available(each))


def _hand(plan: ContestPlan, seen: Seen) -> SeatId:
    return (seen.character(plan.aggressor).seat or GM) if plan.covert else ""


def obstacle(plan: ContestPlan, seen: Seen) -> str:
    if len(plan.duration) > NAME_LENGTH:
        return f"The duration is longer than {NAME_LENGTH} characters."
    numbers = (plan.reaction or 0, plan.reaction_modifier, *(each.difficulty for each in plan.attempts))
    if max(map(abs, numbers)) > MOST_AMOUNT:
        return f"A difficulty or a reaction is from -{MOST_AMOUNT:,} to {MOST_AMOUNT:,}."
    return _cast_obstacle(plan, seen) or _skill_obstacle(plan, seen) or _covert_obstacle(plan, seen)


def _cast_obstacle(plan: ContestPlan, seen: Seen) -> str:
    opposed = any(attempt.simple is None for attempt in plan.attempts)
    if not seen.available(plan.aggressor):
        return f"{seen.name(plan.aggressor)} cannot take part."
    if plan.aggressor in plan.defenders:
        return "The aggressor cannot also defend."
    if (opposed or plan.defenders or plan.mutual) and not _defenders(plan, seen):
        return "A contest needs a defender who can take part."
    if plan.mutual and (plan.covert or len(plan.defenders) > 1):
        return "Mutual aggression is between two characters, in the open."
    return ""


def _skill_obstacle(plan: ContestPlan, seen: Seen) -> str:
    skills = [attempt.skill for attempt in plan.attempts if attempt.skill]
    if len(plan.defenders) > 1:
        if set(skills) - {"Oration"} or any(attempt.simple for attempt in plan.attempts):
            return "Only a contest of Oration reaches a crowd."
        skills = ["Oration"]
    if banned := [skill for skill in skills if is_switched_off(skill, seen)]:
        return f"{banned[0]} is switched off at this table."
    return "" if usable_skills(seen) else "Every skill is switched off at this table."


def _covert_obstacle(plan: ContestPlan, seen: Seen) -> str:
    if not plan.covert:
        return ""
    between_pcs = pcs_among((plan.aggressor,), seen) and pcs_among(plan.defenders, seen)
    if between_pcs and not seen.rules(ContestRules).covert_between_pcs:
        return "This table has not agreed to covert tests between PCs."
    assert seen.screen
    busy = [each.hand for each in seen.screen.secrets.backstage.values() if isinstance(each, Workings)]
    hand = _hand(plan, seen)
    return f"{seen.name(hand)} already has a covert contest to finish." if hand in busy else ""


def start(referee: Referee, plan: ContestPlan) -> None:
    referee.hand = _hand(plan, referee.seen)
    scene = _scene(plan, referee.dice.token(), referee.seen)
    for character in scene.sides:
        introduce(referee, character)
    open_scene(
        referee, plan, scene, Workings(referee.hand, plan.attempts, plan.reaction, plan.reaction_modifier)
    )
    begin_attempt(referee, 1)


def _scene(plan: ContestPlan, id: str, seen: Seen) -> Contest:
    defenders = _defenders(plan, seen)
    shown = pcs_among((plan.aggressor, *(() if plan.covert else defenders)), seen)
    return Contest(
        id=id,
        title=plan.title,
        stake=plan.stake,
        rules=seen.rules(ContestRules),
        aggressor=plan.aggressor,
        defenders=defenders,
        veiled=tuple(each for each in (plan.aggressor, *defenders) if each not in shown),
        covert=plan.covert,
        crowd=len(plan.defenders) > 1,
        mutual=plan.mutual,
        heroic=plan.heroic,
        duration=plan.duration,
        thresholds=MUTUAL if plan.mutual else ONE_SIDED,
    )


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


def set_reaction(
    referee: Referee, holder: CharId, toward: CharId, value: int, throw: Throw | None = None
) -> None:
    if referee.character(holder).kind == "npc":
        referee.emit(e.ReactionNoted(holder, toward, value, throw))
    else:
        introduce(referee, toward)
        referee.emit(e.ReactionSet(holder, toward, value, throw))


def roll_reaction(referee: Referee, holder: CharId, toward: CharId, modifier: int) -> None:
    throw = roll(referee, 10, 2, hidden=referee.character(holder).kind == "npc")
    set_reaction(referee, holder, toward, throw.faces[0] - throw.faces[1] + modifier, throw)


@decides
def judge_reaction(referee: Referee, command: JudgeReaction) -> None:
    regards = unjudged(referee.scene(Contest), referee.seen)
    referee.emit(e.ReactionsJudged(tuple(holder for holder, _ in regards)))
    for holder, toward in regards:
        if command.keep and reaction_of(referee.seen, holder, toward) is not None:
            continue
        if command.value is None:
            roll_reaction(referee, holder, toward, referee.backstage(Workings).reaction_modifier)
        else:
            set_reaction(referee, holder, toward, command.value)
    await_next_pick(referee)
