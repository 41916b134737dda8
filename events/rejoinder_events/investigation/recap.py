"""An investigation in the story: its chart, its turning points and its sentences."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from rejoinder_events.dice import Throw
from rejoinder_events.ids import CharId
from rejoinder_events.investigation import events as e
from rejoinder_events.investigation.pools import CRISIS, WATCHED
from rejoinder_events.investigation.state import TOWN, Casebook, Investigation, Track, Visit
from rejoinder_events.narrate import count, listed
from rejoinder_events.recap.story import Chart, Secret, TurningPoint
from rejoinder_events.recap.tales import TELLERS, Tale, Teller, at_most, quoted, sentence, throwers

Week: TypeAlias = Tale[Investigation]

_HARMS = {"dead": "died", "captured": "was captured", "hurt": "was hurt"}


@throwers
def _(event: e.Investigated) -> list[tuple[str, Throw | None]]:
    """A team's pool has one die a member."""
    pool = event.pool
    return (
        [(who, replace(pool, faces=(face,))) for who, face in zip(event.team, pool.faces, strict=False)]
        if pool
        else []
    )


@throwers
def _(event: e.RetreatTried) -> list[tuple[str, Throw | None]]:
    return [(event.by, event.save.throw)]


def _tracks(tale: Week) -> dict[Track, str]:
    tracks = dict.fromkeys(map(tale.scene.track, tale.scene.targets))
    return {track: "the town" if track == TOWN else tale.name(track) for track in tracks}


def chart(tale: Week) -> Chart:
    def suspicion(track: Track, scene: Investigation) -> tuple[int, int]:
        return scene.day, scene.suspicion.get(track, 0)

    series = [tale.series(label, "npc", partial(suspicion, track)) for track, label in _tracks(tale).items()]
    return Chart("Suspicion by day", sum(series, ()), "Day", (WATCHED, CRISIS))


def turning_points(tale: Week) -> Iterator[TurningPoint]:
    name = tale.name
    for beat in tale.beats:
        match beat.event:
            case e.CluesLogged(clues) if len(clues) > 1:
                yield TurningPoint(
                    beat.moment, "discovery", f"The break on {name(beat.after.visit.target)}", 4
                )
            case e.ChaseBegan():
                yield TurningPoint(beat.moment, "chase", f"The Chase on day {beat.after.day}", 5)
            case e.CrisisCame(_, crisis):
                yield TurningPoint(beat.moment, "crisis", f"{name(crisis.target)} strikes back", 8)
            case e.MeetingBegan():
                yield TurningPoint(beat.moment, "meeting", "The meeting", 8)


def sentences(tale: Week) -> Iterator[str]:
    visits = [
        visit
        for id, visit in tale.scene.log.items()
        if visit.rolled and visit != tale.opening.log.get(id)  # The rest belong to an earlier session.
    ]
    yield from _findings(tale, visits)
    yield from _chases(tale, [visit for visit in visits if visit.chased])
    stories = tale.cards("story")
    for came in tale.events(e.CrisisCame):
        crisis = tale.scene.crises.get(came.track, came.crisis)
        told = f" {sentence(stories[crisis.story])}" if crisis.story in stories else ""
        yield f"On day {crisis.day} it came to a crisis with {tale.name(crisis.target)}.{told}"
    if tale.events(e.StanceRecorded):
        yield _votes(tale)
    if tale.ending:
        yield tale.ending.summary


def _names(tale: Week, characters: Iterable[CharId]) -> str:
    return listed([tale.name(each) for each in dict.fromkeys(characters)])


def _findings(tale: Week, visits: list[Visit]) -> Iterator[str]:
    clues = tale.cards("clue")
    for target in dict.fromkeys(visit.target for visit in visits):
        made = [visit for visit in visits if visit.target == target]
        found = [(visit, clues[id]) for visit in made for id in visit.clues if id in clues]
        if found:
            visit, newest = found[-1]
            yield f"{_names(tale, visit.team)} looked into {tale.name(target)}: {quoted(sentence(newest))}"
        else:
            yield f"Nothing came of watching {tale.name(target)}."
    if len(clues) > len({visit.target for visit in visits if visit.clues}):
        yield f"In all you found {count(len(clues), 'clue')}."


def _chases(tale: Week, chased: list[Visit]) -> Iterator[str]:
    """Only those that cost something are told one by one."""
    costly = [visit for visit in chased if _HARMS.keys() & visit.aftermath.values()]
    yield from at_most(3, [_chase(tale, visit) for visit in costly], "There were {} more such fights.")
    if clean := len(chased) - len(costly):
        yield f"You came unharmed through {count(clean, 'other Chase' if costly else 'Chase')}."


def _chase(tale: Week, visit: Visit) -> str:
    harms = [f"{tale.name(who)} {_HARMS[end]}" for who, end in visit.aftermath.items() if end in _HARMS]
    return f"On day {visit.day}, chased away from {tale.name(visit.target)}, {listed(harms)}."


def _votes(tale: Week) -> str:
    words = {"for": "came out in favour", "against": "stood against", "undecided": "would not say"}
    camps = {stance: [id for id, held in tale.scene.stances.items() if held == stance] for stance in words}
    votes = [f"{_names(tale, members)} {words[stance]}" for stance, members in camps.items() if members]
    return f"At the meeting, {'; '.join(votes)}."


def standing(tale: Week) -> Iterator[str]:
    scene = tale.scene
    if not tale.ending:
        yield f"It is day {scene.day} of {scene.days}."
    levels = [f"{label} {scene.suspicion.get(track, 0)}" for track, label in _tracks(tale).items()]
    if levels:
        yield f"Suspicion is {', '.join(levels)}."


def secrets(tale: Week) -> Iterator[Secret]:
    """Every clue that was still there to be found."""
    assert tale.seen.screen
    found = set(tale.seen.screen.secrets.sources.values())
    for target in tale.scene.targets:
        for step in (step for chain in tale.seen.dossier(target).chains for step in chain):
            if step.id not in found:
                yield Secret(f"Not found on {tale.name(target)}: {sentence(step.text)}")
    for lead in tale.backstage.secret if isinstance(tale.backstage, Casebook) else ():
        if lead.source not in found:
            yield Secret(f"Not found: {sentence(lead.text)}")


TELLERS[Investigation] = Teller(chart, turning_points, sentences, standing=standing, secrets=secrets)
