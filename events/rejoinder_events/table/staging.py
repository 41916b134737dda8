"""Preparing, opening and closing scenes, whatever their procedure."""

from msgspec.structs import replace

from rejoinder_events.base.forms import picks_of
from rejoinder_events.base.ids import SceneId, SeatId
from rejoinder_events.base.limits import CAST, NESTED_SCENES, PLANS, check_room
from rejoinder_events.base.refusals import Refused
from rejoinder_events.base.text import checked_name
from rejoinder_events.base.unions import OneOf
from rejoinder_events.engine.commands import Command, Move
from rejoinder_events.engine.referee import Referee, decides
from rejoinder_events.model.events import PlayEvent, PrepEvent, SecretsEvent
from rejoinder_events.model.lines import Line, Names
from rejoinder_events.model.scenes import NoSecrets, Plan, Scene, SceneSecrets
from rejoinder_events.model.state import (
    EMPTY_HAND,
    LASTING_CARDS,
    Card,
    Ending,
    Play,
    Prep,
    Secrets,
    VisibleState,
)
from rejoinder_events.table.cards import show_card, withdraw_terms, without_cards
from rejoinder_events.table.cast import is_plain_id
from rejoinder_events.table.safety import refuse_if_paused
from rejoinder_events.table.sessions import ensure_session

_TAKEN = "{} already has a private scene to finish."


class StartScene(Move, tag="start_scene"):
    plan: str


class SavePlan(Command, tag="save_plan"):
    """Prepare a scene, or edit or retire the one with this id."""

    plan: "OneOf[Plan]"


class EndScene(Command, tag="end_scene"):
    scene: SceneId = ""


class CutTo(Command, tag="cut_to"):
    """Bring another open scene on stage. The one that is there waits as it is."""

    scene: SceneId


class PlanSaved(PrepEvent, tag="plan_saved"):
    plan: "OneOf[Plan]"

    def apply(self, prep: Prep) -> Prep:
        return replace(prep, plans=prep.plans | {self.plan.id: self.plan})


class SceneOpened(PlayEvent, tag="scene_opened"):
    scene: "OneOf[Scene]"

    def apply(self, play: Play) -> Play:
        suspended = (*play.suspended, play.scene) if play.scene else ()
        waiting = {scene.id for scene in suspended}
        passing = [card for card in play.cards.values() if card.kind not in LASTING_CARDS]
        cleared = [card.id for card in passing if not (_was_given(card) or card.scene in waiting)]
        return replace(without_cards(play, cleared), scene=self.scene, suspended=suspended, ending=None)

    def tell(self, name: Names) -> Line:
        return Line(self.scene.title, "scene")


def _was_given(card: Card) -> bool:
    """A card that was handed to someone is theirs to keep, whatever its kind."""
    return bool(card.seats and not card.scene)


class SceneResumed(PlayEvent, tag="scene_resumed"):
    scene: SceneId
    title: str

    def apply(self, play: Play) -> Play:
        scenes = {each.id: each for each in (*play.suspended, play.scene) if each}
        return replace(play, scene=scenes.pop(self.scene), suspended=tuple(scenes.values()), ending=None)

    def tell(self, name: Names) -> Line:
        return Line(f"Meanwhile: {self.title}", "scene")


class SceneClosed(PlayEvent, tag="scene_closed"):
    ending: Ending

    def apply(self, play: Play) -> Play:
        resumed = play.suspended[-1] if play.suspended else None
        return replace(play, scene=resumed, suspended=play.suspended[:-1], ending=self.ending)

    def tell(self, name: Names) -> Line:
        return Line(self.ending.summary, "story")


class StageSet(SecretsEvent, tag="stage_set"):
    scene: SceneId
    plan: str
    backstage: "OneOf[SceneSecrets]"
    running: bool = False
    """Enters the scene in `Secrets.running`. Logs from before that field leave it out."""
    audience: tuple[SeatId, ...] = ()

    def apply(self, secrets: Secrets) -> Secrets:
        played = secrets.played if self.plan in ("", *secrets.played) else (*secrets.played, self.plan)
        running = secrets.running | {self.scene: self.plan} if self.running else secrets.running
        backstage = secrets.backstage | {self.scene: self.backstage}
        audiences = secrets.audiences | {self.scene: self.audience} if self.audience else secrets.audiences
        return replace(secrets, backstage=backstage, played=played, running=running, audiences=audiences)


class StageCleared(SecretsEvent, tag="stage_cleared"):
    scene: SceneId

    def apply(self, secrets: Secrets) -> Secrets:
        backstage = {id: each for id, each in secrets.backstage.items() if id != self.scene}
        running = {id: plan for id, plan in secrets.running.items() if id != self.scene}
        audiences = {id: seats for id, seats in secrets.audiences.items() if id != self.scene}
        return replace(secrets, backstage=backstage, running=running, audiences=audiences)


def hands_taken(audience: tuple[SeatId, ...], visible: VisibleState) -> str:
    """Why these seats cannot have a scene to themselves. A seat is in one private group at a time."""
    assert visible.screen
    groups = [seats for seats in visible.screen.secrets.audiences.values() if seats != audience]
    taken = [seat for seat in audience if any(seat in seats for seats in groups)]
    return _TAKEN.format(visible.name(taken[0])) if taken else ""


def open_scene(referee: Referee, plan: Plan, scene: Scene, secrets: SceneSecrets | None = None) -> None:
    """The scene gets a new id unless it has one, and its plan's title and stake.

    The caller introduces the NPCs that are seen.
    """
    scene = replace(
        scene, id=scene.id or referee.dice.token(), title=plan.title, stake=plan.stake, seats=referee.audience
    )
    audience = referee.audience or ((referee.hand,) if referee.hand else ())
    for seat in audience:  # `Secrets.audiences` lacks a covert scene from an old log.
        held = referee.table.hands.get(seat, EMPTY_HAND).play.scene
        if held and (held.seats or (seat,)) != audience:
            raise Refused(_TAKEN.format(referee.visible.name(seat)))
    if referee.play.scene:
        check_room(len(referee.play.suspended), NESTED_SCENES, "scenes waiting for another to end")
    if not referee.hand:
        ensure_session(referee)
    referee.emit(SceneOpened(scene))
    referee.emit(StageSet(scene.id, plan.id, secrets or NoSecrets(), running=True, audience=audience))


def close_scene(referee: Referee, outcome: str, summary: str) -> None:
    """The summary is a sentence that quotes no free text."""
    scene = referee.scene(Scene)
    referee.emit(SceneClosed(Ending(scene.id, scene.title, outcome, summary)))
    referee.emit(StageCleared(scene.id))


def checked_plan(referee: Referee, plan: Plan) -> Plan:
    check_room(len(plan.characters) - 1, CAST, "characters in a scene")
    for character in plan.characters:
        referee.character(character)
    for field, things in picks_of(plan).items():
        if getattr(plan, field) not in ("", *getattr(referee.table.screen.prep, things)):
            raise Refused(f"“{field}” is none of the table's {things}.")
    return replace(plan, title=checked_name(plan.title, "title"))


@decides
def save_plan(referee: Referee, command: SavePlan) -> None:
    plans, plan = referee.table.screen.prep.plans, checked_plan(referee, command.plan)
    if not plan.retired and (plan.id not in plans or plans[plan.id].retired):
        check_room(sum(not each.retired for each in plans.values()), PLANS, "prepared scenes")
    if plan.id not in plans and not is_plain_id(plan.id):
        plan = replace(plan, id=referee.dice.token())
    referee.emit(PlanSaved(plan))


@decides
def cut_to(referee: Referee, command: CutTo) -> None:
    refuse_if_paused(referee)
    for hand in ("", *referee.table.hands):
        referee.turn_to(hand)
        for scene in referee.play.suspended:
            if scene.id == command.scene:
                referee.emit(SceneResumed(scene.id, scene.title))
                return
    raise Refused("That scene is not waiting.", "stale")


@decides
def end_scene(referee: Referee, command: EndScene) -> None:
    referee.enter(command.scene)
    withdraw_terms(referee)
    if line := referee.take_line():
        show_card(referee, "story", line)
    close_scene(referee, "ended", "The GM ends the scene.")
