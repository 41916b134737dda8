"""Rolling a test, and adding it up again whenever something in it changes (rules 5 and 15)."""

from collections.abc import Mapping

from rejoinder_events.contest import events as e
from rejoinder_events.contest.outcomes import may_answer_falsely
from rejoinder_events.contest.scoring import scores_of, tally_of
from rejoinder_events.contest.skills import Skills
from rejoinder_events.contest.state import Contest, Workings
from rejoinder_events.dice import Faces
from rejoinder_events.ids import CharId
from rejoinder_events.referee import Referee
from rejoinder_events.table.rolling import roll


def roll_test(referee: Referee) -> None:
    scene, skills = referee.scene(Contest), _skills(referee)
    dice = {side: cast_die(referee, side) for side in skills}
    _tally(referee, dice, again=False)
    if not scene.simple and any(may_answer_falsely(scene.rules, skill) for skill in skills.values()):
        referee.emit(e.CandourRolled(scene.id, roll(referee, 100, hidden=True)))


def cast_die(referee: Referee, by: CharId) -> Faces:
    scene = referee.scene(Contest)
    veiled = by in scene.veiled
    throws = [roll(referee, 100, hidden=veiled)]
    while scene.rules.penetrating and not scene.simple and throws[-1].faces[0] == throws[-1].sides:
        throws.append(roll(referee, 20, hidden=veiled))
    referee.emit(e.DieHidden(scene.id, by, tuple(throws)) if veiled else e.DieCast(by, tuple(throws)))
    return tuple(throw.faces[0] for throw in throws)


def tally_again(referee: Referee, new_dice: Mapping[CharId, Faces] | None = None) -> None:
    """Does nothing unless a test is open."""
    scene = referee.scene(Contest)
    if scene.step == "weighing":
        scores = scene.rolled.scores | referee.backstage(Workings).scores
        dice = {side: scores[side].faces for side in _skills(referee)}
        _tally(referee, dice | dict(new_dice or {}), again=True)


def _skills(referee: Referee) -> Skills:
    scene, hidden = referee.scene(Contest), referee.backstage(Workings).skills
    shown = {scene.aggressor: scene.attack, **scene.counters}
    rollers = (scene.aggressor,) if scene.simple else scene.sides
    return {side: hidden[side] if side in scene.veiled else shown[side] for side in rollers}


def _tally(referee: Referee, dice: Mapping[CharId, Faces], *, again: bool) -> None:
    scene = referee.scene(Contest)
    scores = scores_of(scene, referee.seen, _skills(referee), dice)
    tally = tally_of(scene, scores)
    # A private change that moves no total must send the players nothing.
    if not again or tally != scene.tally:
        referee.emit(e.Tallied(scene.aggressor, tally, again))
    veiled = {side: score for side, score in scores.items() if side in scene.veiled}
    if veiled != referee.backstage(Workings).scores or (veiled and not again):
        referee.emit(e.ScoresNoted(scene.id, veiled, simple=bool(scene.simple)))
