"""The choices after a roll: what a PC may spend, and how the GM may close the test."""

from collections.abc import Iterator

from rejoinder_events.contest import commands as c
from rejoinder_events.contest.narrate import consequences, summary
from rejoinder_events.contest.prompts.rulings import heroic_flag
from rejoinder_events.contest.resources import Resource, resources_left
from rejoinder_events.contest.scoring import easing
from rejoinder_events.contest.state import Contest, pcs_among, workings_of
from rejoinder_events.contest.verdicts import Verdict, bound_pcs, verdicts
from rejoinder_events.ids import GM, CharId, Who
from rejoinder_events.narrate import listed, signed
from rejoinder_events.prompts import Choice
from rejoinder_events.state import Seen

_CLOSE = "Close the test"


def answers(scene: Contest, who: Who, seen: Seen) -> Iterator[Choice]:
    if who == GM:
        yield from _closings(scene, seen)
        yield from _continuations(scene, seen)
    else:
        yield Choice("Let it stand", c.LetStand())
        yield from _says(scene, who, seen)


def has_a_say(scene: Contest, side: CharId, seen: Seen) -> bool:
    rolled = side in scene.rolled.scores and side not in scene.veiled
    return rolled and side not in scene.content and any(_says(scene, side, seen))


def _says(scene: Contest, side: CharId, seen: Seen) -> Iterator[Choice]:
    for resource, left in resources_left(seen, side).items():
        if left > 0 and (resource != "Chivalry" or scene.heroic):
            for effect, against in _uses(scene, side, resource, seen):
                label = f"{resource.capitalize()}: {effect} ({left} left)"
                yield Choice(label, c.Spend(resource, against), "Spend", grave=resource == "Honor")
    if side != scene.aggressor:
        yield from _counter_offer(scene, "Make a counter-offer")


def _uses(scene: Contest, side: CharId, resource: Resource, seen: Seen) -> list[tuple[str, CharId]]:
    score = scene.rolled.scores[side]
    if resource == "mulligan":
        return [(f"reroll your {score.faces[0]}", "")]
    if resource == "reverse mulligan":
        return [(f"{seen.name(each)} rerolls", each) for each in scene.opponents(side) if not scene.simple]
    point = -scene.rules.point if scene.simple else scene.rules.point
    return [(f"{score.total} → {score.total + point}", "")]


def _is_open(scene: Contest) -> bool:
    """Rule 8: whether the margin leaves room for another test. A crowd hears one speech."""
    return not (scene.simple or scene.crowd or scene.rolled.middle.final)


def _counter_offer(scene: Contest, label: str) -> Iterator[Choice]:
    if _is_open(scene) and not (scene.haggled or scene.covert):
        yield Choice(label, c.CounterOffer(), "Or", asks="The terms, as said aloud")


def _closings(scene: Contest, seen: Seen) -> Iterator[Choice]:
    found = verdicts(scene, seen)
    told = (
        _described(found[0], seen) if len(found) == 1 else summary(scene.aggressor, scene.rolled, seen.name)
    )
    verb = "Announce" if scene.covert and found else "Confirm"
    yield _closing(f"{verb}: {told}", c.CloseTest())
    # A PC's reaction is public, so it cannot move unannounced.
    moves_a_pc = any(each.effect.reaction and pcs_among(each.targets, seen) for each in found)
    if scene.covert and found and not moves_a_pc:
        yield _closing("Confirm, and tell the table nothing", c.CloseTest("unannounced"))
    has_more = scene.number < len(workings_of(scene, seen).attempts)
    if has_more and not scene.rolled.passed:
        yield _closing(f"{verb}, and go on with the plan even so", c.CloseTest(go_on=True), minor=True)
    elif scene.defenders and not has_more:
        eased = f" at {signed(easing(scene))}" if easing(scene) else ""
        yield _closing(f"{verb}, and chain another test{eased}", c.CloseTest(go_on=True), minor=True)
    if bound := listed([seen.name(each) for each in bound_pcs(scene, seen)]):
        yield _closing(f"{verb}, and note that {bound} ignored it", c.CloseTest("ignored"), minor=True)
    if found:
        yield Choice("Close with no effect", c.CloseTest("waived"), _CLOSE, minor=True)


def _closing(label: str, command: c.CloseTest, *, minor: bool = False) -> Choice:
    return Choice(label, command, _CLOSE, minor, asks="What happens, in your own words")


def _described(verdict: Verdict, seen: Seen) -> str:
    targets = listed([seen.name(each) for each in verdict.targets])
    said = [verdict.text, *consequences(verdict.effect, seen.name(verdict.by), targets)]
    if verdict.false_answer is not None:
        said.append(f"(The answer is {'false' if verdict.false_answer else 'true'}.)")
    return " ".join(said)


def _continuations(scene: Contest, seen: Seen) -> Iterator[Choice]:
    if _is_open(scene):
        yield Choice(f"Grant a new test{_edge(scene, seen)}", c.GrantNewTest(), "Or")
        if scene.defender in scene.veiled:
            yield from _counter_offer(scene, f"{seen.name(scene.defender)} makes a counter-offer")
    pcs = [each for each in scene.sides if each not in scene.veiled]
    if not scene.heroic and any(resources_left(seen, each).get("Chivalry", 0) > 0 for each in pcs):
        yield heroic_flag(scene)


def _edge(scene: Contest, seen: Seen) -> str:
    winner, bonus = scene.rolled.middle.winner, scene.rules.last_winner
    return f", with {signed(bonus)} to {seen.name(winner)}" if winner and bonus else ""


def replies(scene: Contest, who: Who, seen: Seen) -> Iterator[Choice]:
    yield Choice("Take the counter-offer", c.AnswerCounterOffer(True), grave=True)
    yield Choice(f"Test again{_edge(scene, seen)}", c.AnswerCounterOffer(False))
