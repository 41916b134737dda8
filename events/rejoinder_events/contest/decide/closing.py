"""What follows a roll: a new test, a counter-offer, or the confirmed effect (rules 6-10, 13 and 14)."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from rejoinder_events.contest import commands as c
from rejoinder_events.contest import events as e
from rejoinder_events.contest.decide.attempts import begin_attempt, begin_new_test, conclude
from rejoinder_events.contest.decide.reactions import set_reaction
from rejoinder_events.contest.narrate import summary
from rejoinder_events.contest.reactions import moved, reaction_of
from rejoinder_events.contest.scoring import easing
from rejoinder_events.contest.state import Contest, Effect
from rejoinder_events.contest.verdicts import Verdict, bound_pcs, verdicts
from rejoinder_events.referee import Referee, decides
from rejoinder_events.table.cards import show_card
from rejoinder_events.table.cast import introduce
from rejoinder_events.table.staging import close_scene


@decides
def grant_new_test(referee: Referee, command: c.GrantNewTest) -> None:
    begin_new_test(referee)


@decides
def counter_offer(referee: Referee, command: c.CounterOffer) -> None:
    referee.emit(e.CounterOffered(referee.scene(Contest).defender))
    if line := referee.take_line():
        show_card(referee, "terms", line)


@decides
def answer_counter_offer(referee: Referee, command: c.AnswerCounterOffer) -> None:
    scene, name = referee.scene(Contest), referee.seen.name
    if command.accepts:
        close_scene(
            referee, "compromise", f"{name(scene.aggressor)} takes {name(scene.defender)}'s counter-offer."
        )
    else:
        begin_new_test(referee)


@decides
def close_test(referee: Referee, command: c.CloseTest) -> None:
    scene, seen = referee.scene(Contest), referee.seen
    told = summary(scene.aggressor, scene.rolled, seen.name)
    if command.effect != "waived":
        found = verdicts(scene, seen)
        with _in_public(referee) if found and command.effect != "unannounced" else nullcontext():
            _confirm(referee, found)
    for character in bound_pcs(scene, seen) if command.effect == "ignored" else ():
        referee.emit(e.IgnoredNoted(character, f"{scene.title}: {told}"))
    if command.go_on:
        begin_attempt(referee, scene.number + 1, easing(scene))
    else:
        conclude(referee, _outcome(scene), told, succeeded=scene.rolled.passed, eased_by=easing(scene))


def _outcome(scene: Contest) -> str:
    tally = scene.rolled
    if tally.simple:
        return "passed" if tally.passed else "failed"
    if tally.middle.band is None:
        return "stalemate"
    return "bested" if scene.mutual and not tally.passed else tally.middle.band


@contextmanager
def _in_public(referee: Referee) -> Iterator[None]:
    hand, referee.hand = referee.hand, ""
    yield
    referee.hand = hand


def _confirm(referee: Referee, found: list[Verdict]) -> None:
    """The GM's own words, if any, replace the table's. True or false, an answer is the same card."""
    line = referee.take_line()
    for text in [line] if line else [verdict.text for verdict in found]:
        show_card(referee, "story", text)
    for verdict in found:
        if verdict.effect != Effect():
            _apply(referee, verdict)
        for target in verdict.targets if verdict.false_answer is not None else ():
            referee.emit(e.AnswerJudged(target, bool(verdict.false_answer)))


def _apply(referee: Referee, verdict: Verdict) -> None:
    for character in (verdict.by, *verdict.targets):
        introduce(referee, character)
    referee.emit(e.EffectConfirmed(verdict.by, verdict.targets, verdict.effect))
    for target in verdict.targets if verdict.effect.reaction else ():
        before = reaction_of(referee.seen, target, verdict.by) or 0
        set_reaction(referee, target, verdict.by, moved(before, verdict.effect.reaction))
