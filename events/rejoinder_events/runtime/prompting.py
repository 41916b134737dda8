"""Working out each viewer's prompts from the state. They are never stored."""

from collections.abc import Iterable
from itertools import groupby

from msgspec.structs import replace

from rejoinder_events.base.ids import GM, PARTY, SceneId, SeatId, Who
from rejoinder_events.engine.prompts import Choice, Prompt
from rejoinder_events.model.private import visible_for
from rejoinder_events.model.scenes import Scene
from rejoinder_events.model.state import EMPTY_HAND, Hand, Public, Screen, Standing, VisibleState
from rejoinder_events.procedure.definition import procedure_of, procedures
from rejoinder_events.procedure.starting import scene_starts
from rejoinder_events.table.marks import BringBack


def open_prompts(public: Public) -> tuple[Prompt, ...]:
    """The public prompts as everyone sees them, which is without choices."""
    scene = public.play.scene
    if scene is None:
        return (Prompt(f"{public.beat}:{GM}", GM, GM, "The GM sets the next scene", ()),)
    return _scene_prompts(scene, VisibleState(public), f"{public.beat}", "")


def open_offers(prompts: tuple[Prompt, ...], public: Public) -> tuple[Prompt, ...]:
    """The public prompts with their choices, except where those are the GM's own."""
    scene = public.play.scene
    return _offers(prompts, scene, VisibleState(public)) if scene else prompts


def hidden_prompts(public: Public, hands: dict[SeatId, Hand]) -> tuple[Prompt, ...]:
    """Those of the scenes in some hands. Of a prompt in several, the copy is that of the seat it is for."""
    prompts: dict[tuple[SceneId, Who], Prompt] = {}
    for seat, hand in reversed(hands.items()):
        if scene := hand.play.scene:
            for prompt in _scene_prompts(scene, visible_for(public, hand), f"{seat}.{hand.beat}", seat):
                if prompt.seat == seat or (scene.id, prompt.who) not in prompts:
                    prompts[scene.id, prompt.who] = prompt
    return tuple(prompts.values())


def hidden_offers(public: Public, hands: dict[SeatId, Hand]) -> tuple[Prompt, ...]:
    """The hidden prompts with their choices, except where those are the GM's own."""
    offers: list[Prompt] = []
    for seat, prompts in groupby(hidden_prompts(public, hands), lambda prompt: prompt.hand):
        hand = hands[seat]
        assert hand.play.scene
        offers += _offers(prompts, hand.play.scene, visible_for(public, hand))
    return tuple(offers)


def as_held(prompt: Prompt, public: Public, hands: dict[SeatId, Hand]) -> Prompt:
    """An open prompt as its own seat and the GM have it: without what that seat has spent covertly."""
    character = public.standing.cast.get(prompt.who)
    hand, scene = hands.get((character and character.seat) or prompt.seat), public.play.scene
    if not (hand and hand.has_marks and scene and prompt.choices):
        return prompt
    return replace(prompt, choices=_choices(scene, prompt.who, VisibleState(public, hand)))


def behind_screen(prompt: Prompt, public: Public, hands: dict[SeatId, Hand], screen: Screen) -> Prompt:
    """The GM's copy of a prompt: with choices, where those are the GM's own."""
    if prompt.choices or prompt.seat != GM:
        return prompt
    hand = hands.get(prompt.hand or GM, EMPTY_HAND)
    visible = visible_for(public, hand, screen) if prompt.hand else VisibleState(public, hand, screen)
    scene = (visible.hand if prompt.hand else public).play.scene
    choices = (
        _choices(scene, prompt.who, visible) if scene else _between_scenes(visible) + _shortcuts(visible)
    )
    return replace(prompt, id=f"{prompt.id}:{screen.beat}", choices=choices)


def _between_scenes(visible: VisibleState) -> tuple[Choice, ...]:
    assert visible.screen
    starts, plans = scene_starts(visible), visible.screen.prep.plans.values()
    if len(starts) == sum(not plan.retired for plan in plans):
        return starts
    returns = {"dead": "{} survived after all", "captured": "{} gets free"}
    return starts + tuple(
        Choice(returns[marks.fate].format(visible.name(id)), BringBack(id), "Bring back", minor=True)
        for id, marks in visible.public.play.marks.items()
        if marks.fate in returns
    )


def _shortcuts(visible: VisibleState) -> tuple[Choice, ...]:
    return tuple(choice for each in procedures().values() for choice in each.shortcuts(visible))


def _scene_prompts(scene: Scene, visible: VisibleState, beat: str, hand: SeatId) -> tuple[Prompt, ...]:
    prompts, away = [], visible.public.standing.away
    for wait in procedure_of(scene).step_of(scene).waits(scene, visible):
        seat = _player_seat(wait.who, visible)
        if seat and (hand or away) and not _can_answer(seat, scene, hand, visible.public.standing):
            seat = GM
        id = f"{beat}:{wait.who}"
        prompts.append(Prompt(id, wait.who, seat or GM, wait.about, (), hand, wait.optional))
    return tuple(prompts)


def _offers(prompts: Iterable[Prompt], scene: Scene, visible: VisibleState) -> tuple[Prompt, ...]:
    offers = []
    for prompt in prompts:
        is_gms_own = prompt.seat == GM and _player_seat(prompt.who, visible) is None
        offers.append(prompt if is_gms_own else replace(prompt, choices=_choices(scene, prompt.who, visible)))
    return tuple(offers)


def _can_answer(seat: SeatId, scene: Scene, hand: SeatId, standing: Standing) -> bool:
    """Whether that seat, or for `PARTY` any, sees the scene and is here tonight."""
    if hand and not scene.seats:
        return seat == hand and seat not in standing.away
    here = [
        id
        for id in scene.seats or standing.seats
        if id in standing.seats and not standing.seats[id].removed and id not in standing.away
    ]
    return bool(here) if seat == PARTY else seat in here


def _player_seat(who: Who, visible: VisibleState) -> SeatId | None:
    """The seat that plays someone: empty for an unseated PC, and None for the GM's own."""
    character = visible.public.standing.cast.get(who)
    if character is None or character.kind == "npc":
        return PARTY if who == PARTY else None
    return character.seat or (PARTY if who in visible.public.standing.shared else "")


def _choices(scene: Scene, who: Who, visible: VisibleState) -> tuple[Choice, ...]:
    return tuple(procedure_of(scene).step_of(scene).choices(scene, who, visible))
