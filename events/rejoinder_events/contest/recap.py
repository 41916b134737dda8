"""A contest in the story: its chart, its turning points and its sentences."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TypeAlias

from rejoinder_events.contest import events as e
from rejoinder_events.contest.state import Contest
from rejoinder_events.dice import Throw
from rejoinder_events.narrate import listed, narrate
from rejoinder_events.recap.story import Chart, Point, Secret, Series, TurningPoint
from rejoinder_events.recap.tales import TELLERS, Beat, Tale, Teller, at_most, throwers

Match: TypeAlias = Tale[Contest]

_ENDINGS_WITHOUT_DICE = ("conceded", "declined", "dropped", "refused", "compromise")


@throwers
def _(event: e.DieCast) -> list[tuple[str, Throw | None]]:
    return [(event.by, throw) for throw in event.throws[:1]]


def _tests(tale: Match) -> list[tuple[Beat[Contest], e.Tallied]]:
    """Each test as it finally stood, after any mulligan or points spent."""
    tests: list[tuple[Beat[Contest], e.Tallied]] = []
    for beat, tallied in tale.each(e.Tallied):
        if tallied.again and tests:
            tests.pop()
        tests.append((beat, tallied))
    return tests


def chart(tale: Match) -> Chart | None:
    opposed = [(beat, tallied.tally) for beat, tallied in _tests(tale) if tallied.tally.results]
    points = [
        Point(number, tally.middle.margin, beat.moment) for number, (beat, tally) in enumerate(opposed, 1)
    ]
    scene = tale.scene
    series = Series(
        tale.name(scene.aggressor), "npc" if scene.aggressor in scene.veiled else "pc", tuple(points)
    )
    return (
        Chart("Margin", (series,), "Test", (scene.thresholds.low, scene.thresholds.high)) if points else None
    )


def turning_points(tale: Match) -> Iterator[TurningPoint]:
    for beat, tallied in _tests(tale):
        result = tallied.tally.middle if tallied.tally.results else None
        if result and result.final and result.winner:
            title = f"{tale.name(result.winner)} wins by {abs(result.margin)}"
            yield TurningPoint(beat.moment, "swing", title, 6)
    for (_, first), (beat, second) in pairwise(tale.each(e.Tallied)):
        if second.again and second.tally.passed != first.tally.passed:
            way = "to" if second.tally.passed else "against"
            yield TurningPoint(
                beat.moment, "reversal", f"The test turns {way} {tale.name(second.aggressor)}", 6
            )


def sentences(tale: Match) -> Iterator[str]:
    yield from at_most(3, [_test(tale, *test) for test in _tests(tale)], "There were {} tests before that.")
    spenders = [tale.name(who) for who in dict.fromkeys(each.by for each in tale.events(e.ResourceSpent))]
    if spenders:
        yield f"{listed(spenders)} dug deep to sway the dice."
    for loss in tale.events(e.HonorLost):
        yield f"{tale.name(loss.by)} lost {loss.amount} Honor."
    if tale.ending and tale.ending.outcome in _ENDINGS_WITHOUT_DICE:
        yield tale.ending.summary


def _test(tale: Match, beat: Beat[Contest], tallied: e.Tallied) -> str:
    scene, tally = beat.after, tallied.tally
    defenders = listed([tale.name(each) for each in scene.defenders])
    skill = scene.skill or "their luck"
    attempt = f"{tale.name(tallied.aggressor)} tried {skill}{defenders and f' on {defenders}'}"
    if not tally.results:
        return f"{attempt}, and {'succeeded' if tally.passed else 'failed'}."
    if not tally.middle.winner:
        return f"{attempt}, to a stalemate."
    return f"{attempt}, and {'won' if tally.passed else 'lost'} by {abs(tally.middle.margin)}."


def secrets(tale: Match) -> Iterator[Secret]:
    """The veiled sides' arithmetic, and which answers were false."""
    for beat in tale.beats:
        if isinstance(beat.event, e.ScoresNoted | e.AnswerJudged) and (
            line := narrate(beat.event, tale.name)
        ):
            yield Secret(line.text)


TELLERS[Contest] = Teller(chart, turning_points, sentences, secrets=secrets)
