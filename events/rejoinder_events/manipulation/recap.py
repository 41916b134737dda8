"""A manipulation in the story: its chart, its turning points and its sentences."""

from collections.abc import Iterator
from functools import partial
from typing import TypeAlias

from rejoinder_events.dice import Throw
from rejoinder_events.ids import CharId
from rejoinder_events.manipulation import events as e
from rejoinder_events.manipulation.state import TABLE, Clash, Manipulation
from rejoinder_events.narrate import count, listed
from rejoinder_events.recap.story import Chart, Secret, TurningPoint
from rejoinder_events.recap.tales import TELLERS, Beat, Tale, Teller, quoted, throwers
from rejoinder_events.table.talk import Said

Parley: TypeAlias = Tale[Manipulation]

BIG_SWING = 5
"""Fewer tokens than this make no turning point, even if nothing took more."""

MOST_SENTENCES = 5


@throwers
def _(event: e.Rolled) -> list[tuple[str, Throw | None]]:
    return [(roll.by, roll.throw) for roll in (event.clash.attack, event.clash.defence)]


@throwers
def _(event: e.Checked) -> list[tuple[str, Throw | None]]:
    return [(event.check.roll.by, event.check.roll.throw)]


def chart(tale: Parley) -> Chart | None:
    def composure(character: CharId, scene: Manipulation) -> int | None:
        return scene.cast[character].composure if character in scene.cast else None

    if tale.scene.mode != "tactical":
        return None
    series = tale.changes("Table", "table", lambda scene: scene.table if scene.mode == "tactical" else None)
    for id, participant in tale.scene.cast.items():
        series += tale.changes(tale.name(id), participant.side, partial(composure, id))
    return Chart("Composure and table tokens", series)


def turning_points(tale: Parley) -> Iterator[TurningPoint]:
    name = tale.name
    if swing := _biggest_swing(tale):
        beat, taken = swing
        yield TurningPoint(beat.moment, "swing", f"{name(taken.by)} takes {taken.amount} at a stroke", 4)
    for beat in tale.beats:
        match beat.event:
            case e.Rolled(clash) if clash.winner.is_crit:
                yield TurningPoint(beat.moment, "crit", f"{name(clash.winner.by)}'s natural 20", 5)
            case e.Rolled(clash) if clash.is_tie:
                yield TurningPoint(beat.moment, "tie", f"The tie that went to {name(clash.attack.by)}", 3)
            case e.NarrativeJudged(by, verdict) if verdict in ("+", "-"):
                effect = "strikes home" if verdict == "+" else "hits the wrong nerve"
                yield TurningPoint(beat.moment, "trigger", f"{name(by)} {effect}", 5)
            case e.BargainStruck():
                yield TurningPoint(beat.moment, "bargain", "The bargain", 8)
            case e.Nudged(_, target):
                yield TurningPoint(beat.moment, "nudge", f"{name(target)} gives way", 7)
            case e.Dominated(_, target):
                yield TurningPoint(beat.moment, "domination", f"{name(target)}'s will breaks", 9)


def _biggest_swing(tale: Parley) -> tuple[Beat[Manipulation], e.TokensRemoved] | None:
    swings = [(beat, taken) for beat, taken in tale.each(e.TokensRemoved) if taken.amount >= BIG_SWING]
    return max(swings, key=lambda swing: swing[1].amount, default=None)


def sentences(tale: Parley) -> Iterator[str]:
    yield _match_up(tale)
    swing = _biggest_swing(tale)
    told = [
        _blow(tale, beat, is_biggest=bool(swing and beat is swing[0])) or _deed(tale, index)
        for index, beat in enumerate(tale.beats)
    ]
    yield from [*dict.fromkeys(filter(None, told))][-MOST_SENTENCES:]
    if tale.ending and not tale.events(e.BargainStruck) and all(map(tale.scene.is_present, tale.scene.cast)):
        yield tale.ending.summary


def _match_up(tale: Parley) -> str:
    def side(wanted: str) -> str:
        return listed([tale.name(id) for id, each in tale.scene.cast.items() if each.side == wanted])

    clashes = len(tale.events(e.Rolled))
    length = f" over {count(clashes, 'exchange')}" if clashes > 1 else ""
    return (
        f"{side('pc')} faced {side('npc')}{length}." if side("npc") else f"{side('pc')} had it out{length}."
    )


def _blow(tale: Parley, beat: Beat[Manipulation], *, is_biggest: bool) -> str:
    taken, clash = beat.event, beat.before.clash
    if not isinstance(taken, e.TokensRemoved) or not taken.amount:
        return ""
    emptied = beat.after.tokens(taken.source) == 0
    if not (emptied or is_biggest):
        return ""
    pool = "the table's tokens" if taken.source == TABLE else f"{tale.name(taken.source)}'s Composure"
    return f"{tale.name(taken.by)} took {'the last' if emptied else taken.amount} of {pool}{_manner(clash)}."


def _manner(clash: Clash | None) -> str:
    if clash and clash.winner.is_crit:
        return " with a natural 20"
    return " on a tied roll" if clash and clash.is_tie else ""


def _deed(tale: Parley, index: int) -> str:
    name = tale.name
    match tale.beats[index].event:
        case e.NarrativeJudged(by, verdict) if verdict != "nothing":
            effect = {"+": "struck home", "-": "hit the wrong nerve", "desire": "touched a desire"}[verdict]
            return f"{name(by)} {_argument(tale, index)}{effect}."
        case e.BargainRefused(by):
            return f"{name(by)} refused a bargain."
        case e.BargainStruck(offered_by, accepted_by, terms):
            return f"{name(accepted_by)} accepted {name(offered_by)}'s bargain, at {terms}."
        case e.Nudged(by, target):
            return f"{name(by)} nudged {name(target)} into going along."
        case e.Dominated(by, target):
            return f"{name(by)} killed {name(target)}'s will."
        case e.HeldFirm(by, against):
            return f"{name(by)} would not give in to {name(against)}."
        case e.Withdrew(character):
            return f"{name(character)} walked out."
    return ""


def _argument(tale: Parley, index: int) -> str:
    """The leverage or the very words behind the change of narrative that is judged at `index`."""
    for place in range(index - 1, -1, -1):
        beat = tale.beats[place]
        if isinstance(beat.event, e.NarrativeDeclared):
            if card := tale.seen.public.play.cards.get(beat.event.declaration.leverage):
                return f"brought up {quoted(card.text)} and "
            spoken = tale.beats[max(0, place - 2) : place]
            words = [each.event for each in spoken if each.action == beat.action]
            return "".join(f"said {quoted(each.text)} and " for each in words if isinstance(each, Said))
    return ""


def secrets(tale: Parley) -> Iterator[Secret]:
    touches = {touch.trigger: (beat, touch) for beat, touch in reversed([*tale.each(e.TriggerTouched)])}
    for id in tale.scene.cast:
        for trigger in tale.seen.dossier(id).triggers:
            verb = {"+": "is moved by", "-": "is hardened by", "desire": "desires"}[trigger.kind]
            fact = f"{tale.name(id)} {verb} {quoted(trigger.text)}"
            if trigger.id in touches:
                beat, touch = touches[trigger.id]
                yield Secret(f"{fact}: {tale.name(touch.by)} hit it.", True, beat.action)
            elif not trigger.retired:
                yield Secret(f"{fact}: nobody touched it.")


TELLERS[Manipulation] = Teller(chart, turning_points, sentences, secrets=secrets)
