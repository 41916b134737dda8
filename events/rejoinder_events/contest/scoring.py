"""The arithmetic of a test (rules 2, 3, 5-7, 9, 10 and 15). It counts only what the viewer knows."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from rejoinder_events.contest.reactions import attitude, favour, reaction_of
from rejoinder_events.contest.rules import Band, ContestRules, Simple
from rejoinder_events.contest.skills import FRIGHTENING, Skills, mastery
from rejoinder_events.contest.state import ONE_SIDED, Contest, Modifier, Result, Score, Tally, workings_of
from rejoinder_events.contest.tricks import GUISE, is_disguised, unoffered_counters
from rejoinder_events.dice import Faces
from rejoinder_events.ids import CharId
from rejoinder_events.state import Seen

SIMPLE_DIFFICULTY: dict[Simple, int] = {
    "trivial": -90,
    "easy": -80,
    "average": -40,
    "difficult": 0,
    "very difficult": 10,
}


def die_value(faces: Faces) -> int:
    return faces[0] + sum(face - 1 for face in faces[1:])


def band_of(margin: int, rules: ContestRules) -> Band:
    if margin > ONE_SIDED.high:
        return "overwhelming"
    if margin > 0:
        return "clear" if margin >= rules.clear_from else "narrow"
    return "routed" if margin < ONE_SIDED.low else "rebuffed"


def can_hide(scene: Contest, to: CharId) -> bool:
    """A hidden modifier needs a total to hide in: its own side's, or those of all its opponents."""
    opposed_by_veil = all(each in scene.veiled for each in scene.opponents(to))
    shared = scene.crowd and to != scene.aggressor
    return not scene.simple and (to in scene.veiled or (opposed_by_veil and not shared))


def modifiers_in_play(scene: Contest, seen: Seen, skills: Skills) -> list[Modifier]:
    shown = _counting(scene.modifiers, skills)
    if scene.simple:
        return shown
    return [*shown, *_hidden_modifiers(scene, seen, skills), *_reaction_modifiers(scene, seen, skills)]


def _counting(modifiers: tuple[Modifier, ...], skills: Skills) -> list[Modifier]:
    return [each for each in modifiers if each.skill in (None, skills.get(each.to))]


def _hidden_modifiers(scene: Contest, seen: Seen, skills: Skills) -> Iterator[Modifier]:
    """One for a side whose arithmetic is shown counts against its opponents, for the same margin."""
    for modifier in _counting(workings_of(scene, seen).modifiers, skills):
        if modifier.to in scene.veiled:
            yield modifier
        elif modifier.to in scene.sides:
            for opponent in scene.opponents(modifier.to):
                yield replace(modifier, to=opponent, amount=-modifier.amount)
    yield from unoffered_counters(scene, seen, skills)


def _reaction_modifiers(scene: Contest, seen: Seen, skills: Skills) -> Iterator[Modifier]:
    fearful = scene.fearful + workings_of(scene, seen).fearful
    for holder, toward in scene.regards:
        reaction = reaction_of(seen, holder, toward) or 0
        bonus, name = favour(reaction, scene.rules), attitude(reaction)
        turned = bonus < 0 and holder in fearful and skills.get(toward) in FRIGHTENING
        label = f"{name} but fearful" if turned else f"{name} reaction"
        bonus = -bonus if turned else bonus
        # A crowd shares one attack, and a veiled reaction must not show in the other side's arithmetic.
        if bonus > 0 and not (scene.crowd or holder in scene.veiled):
            yield Modifier(toward, label, bonus)
        elif bonus:
            yield Modifier(holder, label, -bonus)


def scores_of(
    scene: Contest, seen: Seen, skills: Skills, dice: Mapping[CharId, Faces]
) -> dict[CharId, Score]:
    modifiers = modifiers_in_play(scene, seen, skills)

    def score(side: CharId) -> Score:
        own = tuple(each for each in modifiers if each.to == side)
        trained, bonus = mastery(seen.sheet(side), skills[side]), sum(each.amount for each in own)
        if scene.simple:
            return _simple_score(side, scene.simple, Score(0, skills[side], dice[side], trained, own))
        return Score(die_value(dice[side]) + trained + bonus, skills[side], dice[side], trained, own)

    return {side: score(side) for side in dice}


def _simple_score(roller: CharId, difficulty: Simple, score: Score) -> Score:
    """Low is good on a simple roll, so whatever helps is taken off."""
    helps = [replace(each, amount=-each.amount) for each in score.modifiers]
    modifiers = (Modifier(roller, difficulty, SIMPLE_DIFFICULTY[difficulty]), *helps)
    total = die_value(score.faces) + sum(each.amount for each in modifiers)
    return replace(score, total=total, modifiers=modifiers)


def tally_of(scene: Contest, scores: Mapping[CharId, Score]) -> Tally:
    """What is seen of a test. A veiled simple roll shows only whether it passed."""
    attack = scores[scene.aggressor]
    if scene.simple:
        shown = {} if scene.aggressor in scene.veiled else {scene.aggressor: attack}
        return Tally(shown, simple=scene.simple, passed=attack.total <= attack.mastery)
    results = tuple(_result(scene, each, attack.total - scores[each].total) for each in scene.defenders)
    shown = {side: _as_seen(scene, side, score) for side, score in scores.items()}
    return Tally(shown, results, passed=2 * sum(result.margin > 0 for result in results) > len(results))


def _as_seen(scene: Contest, side: CharId, score: Score) -> Score:
    if side not in scene.veiled:
        return score
    skill = GUISE if is_disguised(scene, side, score.skill) else score.skill
    return Score(score.total, skill if side == scene.aggressor or scene.mutual else "")


def _result(scene: Contest, defender: CharId, margin: int) -> Result:
    final = not scene.thresholds.low <= margin <= scene.thresholds.high
    if scene.mutual and margin == 0:
        return Result(defender, margin, "", None, final)
    band = band_of(abs(margin) if scene.mutual else margin, scene.rules)
    return Result(defender, margin, scene.aggressor if margin > 0 else defender, band, final)


def easing(scene: Contest) -> int:
    """Rule 10: what this test adds to the next in a plan."""
    bonuses = {"clear": scene.rules.after_clear, "overwhelming": scene.rules.after_overwhelming}
    tally = scene.rolled
    return bonuses.get(tally.middle.band or "", 0) if tally.passed and tally.results else 0
