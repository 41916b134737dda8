"""What each viewer is shown. Nothing that builds a player's view is handed the screen or the vault."""

from collections.abc import Iterable

from msgspec.structs import replace

from rejoinder_events.base.frozen import Frozen
from rejoinder_events.base.ids import CharId, CommandId, SceneId, SeatId
from rejoinder_events.engine.narrate import headline
from rejoinder_events.engine.prompts import Prompt
from rejoinder_events.engine.undo import last_action, next_redo
from rejoinder_events.model.events import Event, HandEvent, InHand
from rejoinder_events.model.marks import Marks
from rejoinder_events.model.private import marks_within, visible_for
from rejoinder_events.model.sections import Whole
from rejoinder_events.model.state import EMPTY_HAND, Action, Hand, Public, Screen, Table, VisibleState
from rejoinder_events.model.viewers import Viewer
from rejoinder_events.procedure.definition import procedure_of
from rejoinder_events.runtime.prompting import (
    as_held,
    behind_screen,
    hidden_offers,
    hidden_prompts,
    open_offers,
    open_prompts,
)
from rejoinder_events.runtime.scene_widgets import SceneWidgets, stage_of, with_controls
from rejoinder_events.table.independent import independent_actions
from rejoinder_events.table.withheld import described

# These are shared by the views that have none, so that `diff` passes over them at once.
_NO_HANDS: dict[SeatId, Hand] = {}
_NO_WIDGETS: dict[SceneId, SceneWidgets] = {}


class Reversal(Frozen):
    """An action that the GM can undo or redo, named for its button."""

    action: CommandId
    label: str


class PrivateMarks(Frozen):
    """What private scenes have done to characters, as far as this viewer knows."""

    within: "dict[SceneId, dict[CharId, Whole[Marks]]]"
    """The marks that count in each private scene on stage, where they are not the public ones."""
    changes: dict[str, str]
    """Each entry of `Play.withheld` in words."""


class View(Frozen):
    public: Public
    prompts: tuple[Prompt, ...]
    hands: dict[SeatId, Hand] = {}
    """A player's own hand, once it has held anything. The GM has them all."""
    screen: Screen | None = None
    undo: Reversal | None = None
    redo: Reversal | None = None
    widgets: dict[SceneId, SceneWidgets] = {}
    """For each scene in view whose procedure has no browser module."""
    shared: tuple[CharId, ...] = ()
    """The characters for whom any player may act."""
    private_marks: PrivateMarks | None = None
    other_undos: tuple[Reversal, ...] = ()
    """While a private scene runs, the last action of each other scene, where it can be undone alone."""

    @property
    def moment(self) -> int:
        """Where this view stands in its viewer's own history."""
        private = sum(hand.position for hand in self.hands.values())
        return self.public.position + private + (self.screen.position if self.screen else 0)

    @property
    def visible(self) -> VisibleState:
        own = EMPTY_HAND if self.screen else next(iter(self.hands.values()), EMPTY_HAND)
        return VisibleState(self.public, own, self.screen)

    def visible_for(self, prompt: Prompt) -> VisibleState:
        """The table as the scene of this prompt sees it."""
        return visible_for(self.public, self.hands[prompt.hand], self.screen) if prompt.hand else self.visible


def open_view(public: Public, before: View | None = None) -> View:
    """What follows from the cast alone is taken from an earlier view, if that has the same one."""
    standing = public.standing
    shared = before.shared if before and before.public.standing.cast is standing.cast else standing.shared
    scene, widgets = public.play.scene, _NO_WIDGETS
    if scene and not procedure_of(scene).has_browser_module:
        widgets = {scene.id: stage_of(scene, VisibleState(public))}
    return View(public, open_prompts(public), _NO_HANDS, widgets=widgets, shared=shared)


def player_view(opened: View, offers: tuple[Prompt, ...], player: Viewer, hand: Hand | None) -> View:
    """`offers` are the open prompts with their choices. A player keeps those that they may answer."""
    if hand is None:
        return replace(opened, prompts=_as_offered_to(player, offers))
    hands = {player.seat: hand}
    prompts = _as_offered_to(player, _prompts_with(offers, opened.public, hands))
    widgets, marks = _widgets_with(opened, hands), _private_marks(opened.public, hands, None)
    return replace(opened, prompts=prompts, hands=hands, widgets=widgets, private_marks=marks)


def _as_offered_to(player: Viewer, offers: tuple[Prompt, ...]) -> tuple[Prompt, ...]:
    return tuple([each if each.is_for(player) else replace(each, choices=()) for each in offers])


def gm_view(opened: View, offers: tuple[Prompt, ...], table: Table) -> View:
    done, undone = last_action(table.undo_history), next_redo(table.undo_history)
    undo, redo = _reversal(done, table) if done else None, _reversal(undone, table) if undone else None
    public, hands, screen = table.public, table.hands, table.screen
    held = _prompts_with(offers, public, hands) if hands else offers
    prompts = tuple([behind_screen(prompt, public, hands, screen) for prompt in held])
    widgets = _gm_widgets(opened, table) if hands or opened.widgets else _NO_WIDGETS
    marks = _private_marks(public, hands, screen) if hands else None
    others = _other_undos(table) if screen.secrets.audiences else ()
    return View(public, prompts, hands, screen, undo, redo, widgets, opened.shared, marks, others)


def _reversal(action: Action, table: Table) -> Reversal:
    label = headline(action.events, VisibleState(table.public, EMPTY_HAND, table.screen).name)
    return Reversal(action.id, f"(private) {label}" if table.hands and _is_private(action) else label)


def _is_private(action: Action) -> bool:
    layers = {"private" if type(each) is InHand and each.private else each.layer for each in action.events}
    return "private" in layers and "public" not in layers


def _other_undos(table: Table) -> tuple[Reversal, ...]:
    return tuple(
        _reversal(action, table)
        for seat, action in independent_actions(table.undo_history)
        if (table.hands[seat] if seat else table.public).play.scene
    )


def _prompts_with(
    offers: tuple[Prompt, ...], public: Public, hands: dict[SeatId, Hand]
) -> tuple[Prompt, ...]:
    return hidden_offers(public, hands) + tuple([as_held(prompt, public, hands) for prompt in offers])


def _private_marks(public: Public, hands: dict[SeatId, Hand], screen: Screen | None) -> PrivateMarks | None:
    within: dict[SceneId, dict[CharId, Marks]] = {}
    changes: dict[str, str] = {}
    for hand in hands.values():
        for key, each in hand.play.withheld.items():
            changes[key] = described(each, VisibleState(public, hand, screen))
            if (scene := hand.play.scene) and scene.seats:
                marks = marks_within(public.play, hand.play, scene.seats)
                within[scene.id] = {id: one for id, one in marks.items() if one != public.play.marks.get(id)}
    return PrivateMarks(within, changes) if changes else None


def _widgets_with(opened: View, hands: dict[SeatId, Hand]) -> dict[SceneId, SceneWidgets]:
    widgets = opened.widgets
    for hand in hands.values():
        if (scene := hand.play.scene) and not procedure_of(scene).has_browser_module:
            widgets = widgets | {scene.id: stage_of(scene, visible_for(opened.public, hand))}
    return widgets


def _gm_widgets(opened: View, table: Table) -> dict[SceneId, SceneWidgets]:
    stages = _widgets_with(opened, table.hands)
    if not stages:
        return stages
    plays = [(table.public.play, EMPTY_HAND), *((hand.play, hand) for hand in table.hands.values())]
    return {
        scene.id: with_controls(stages[scene.id], scene, visible_for(table.public, hand, table.screen))
        for play, hand in plays
        if (scene := play.scene) and scene.id in stages
    }


def view_of(
    table: Table, viewer: Viewer, opened: View | None = None, offers: tuple[Prompt, ...] | None = None
) -> View:
    """A caller that has the table's open view and offers may pass them."""
    opened = opened or open_view(table.public)
    for prompt in opened.prompts:
        if prompt.is_for(viewer):
            offers = offers or open_offers(opened.prompts, table.public)
            break
    else:
        offers = opened.prompts
    if viewer.role == "gm":
        return gm_view(opened, offers, table)
    hand = table.hands.get(viewer.seat)
    return opened if offers is opened.prompts and not hand else player_view(opened, offers, viewer, hand)


def stage_view(table: Table, viewer: Viewer, before: View | None = None) -> View:
    """A view less what only live play needs: its choices, and the GM's controls and undo."""
    public, opened = table.public, open_view(table.public, before)
    screen = table.screen if viewer.role == "gm" else None
    hands = (
        table.hands if screen else {seat: hand for seat, hand in table.hands.items() if seat == viewer.seat}
    )
    if not hands:
        return replace(opened, screen=screen) if screen else opened
    widgets, marks = _widgets_with(opened, hands), _private_marks(public, hands, screen)
    prompts = hidden_prompts(public, hands) + opened.prompts
    return replace(opened, prompts=prompts, hands=hands, screen=screen, widgets=widgets, private_marks=marks)


def receives(viewer: Viewer, event: Event) -> bool:
    if event.layer == "public":
        return True
    if isinstance(event, HandEvent) and viewer.role == "player":
        return viewer.seat in event.seats
    return viewer.role == "gm" and event.layer != "vault"


def events_for(events: Iterable[Event], viewer: Viewer) -> tuple[Event, ...]:
    return tuple([event for event in events if event.layer == "public" or receives(viewer, event)])
