"""One run of one scene."""

from functools import reduce
from random import Random

from msgspec.structs import replace

from rejoinder_events.base.dice import FairDice
from rejoinder_events.base.frozen import Frozen
from rejoinder_events.base.ids import GM
from rejoinder_events.base.refusals import Refusal, Refused
from rejoinder_events.bots.policy import choose
from rejoinder_events.engine.commands import Request
from rejoinder_events.engine.evolve import evolve
from rejoinder_events.engine.prompts import Choice, Prompt
from rejoinder_events.model.events import Event, InHand
from rejoinder_events.model.private import visible_for
from rejoinder_events.model.scenes import Plan
from rejoinder_events.model.state import EMPTY_HAND, Play, Prep, Public, Screen, Table, VisibleState
from rejoinder_events.model.viewers import THE_GM, Viewer
from rejoinder_events.procedure.mind import TEMPERAMENTS, Bot
from rejoinder_events.procedure.starting import obstacle_to
from rejoinder_events.runtime.decide import decide
from rejoinder_events.runtime.prompting import behind_screen, hidden_offers, open_offers, open_prompts
from rejoinder_events.runtime.views import View, view_of
from rejoinder_events.simulation.trial import Casting
from rejoinder_events.table.safety import Resumed
from rejoinder_events.table.seats import CharacterAssigned, SeatTaken
from rejoinder_events.table.settings import OddsShown
from rejoinder_events.table.staging import SceneClosed, StartScene

MOST_CHOICES = 5_000
UNFINISHED = "unfinished"


class Playout(Frozen):
    outcome: str
    choices: int
    events: list[Event]
    """Those of a covert scene too, as if it were open."""


class Stage(Frozen):
    """A table on which only one scene can start, with the prompt that starts it."""

    table: Table
    prompt: Prompt
    start: Choice


def staged(table: Table, plan: Plan) -> Stage:
    """Between scenes, with what play has left on the characters, and no waiting dice or vault."""
    play, prep = table.public.play, table.screen.prep
    bare = Table(
        Public(
            standing=replace(table.public.standing, away=()),
            play=Play(marks=play.marks, cards=play.cards, clocks=play.clocks),
        ),
        screen=Screen(
            prep=Prep(
                prep.dossiers,
                {plan.id: replace(plan, retired=False)},
                prep.links,
                clocks=prep.clocks,
                factions=prep.factions,
            ),
            secrets=replace(table.screen.secrets, backstage={}, played=(), audiences={}),
        ),
    )
    # No bot reads the odds, so none are worked out.
    ready = reduce(evolve, [Resumed(), OddsShown(False), *_seating(bare)], bare)
    if obstacle := obstacle_to(plan, VisibleState(ready.public, screen=ready.screen)):
        raise Refused(f"“{plan.title}” cannot start. {obstacle}")
    (prompt,) = view_of(ready, THE_GM).prompts
    return Stage(ready, prompt, next(each for each in prompt.choices if each.command == StartScene(plan.id)))


def _seating(table: Table) -> list[Event]:
    """Every PC gets a seat, so that each prompt says which side must answer it."""
    free = [pc for pc in table.public.standing.cast.values() if pc.kind == "pc" and not pc.seat]
    return [event for pc in free for event in (SeatTaken(pc.id, pc.name), CharacterAssigned(pc.id, pc.id))]


def play_out(stage: Stage, players: Casting, gm: Casting, random: Random) -> Playout:
    bots = _cast(players, random), _cast(gm, random)
    dice, table = FairDice(random), stage.table
    events: list[Event] = []
    turn: tuple[Prompt, Choice] | None = stage.prompt, stage.start
    made = 0
    while turn and made < MOST_CHOICES:
        prompt, choice = turn
        sender = THE_GM if prompt.seat == GM else Viewer("player", prompt.seat)
        request = Request(str(made), choice.command, prompt.id)
        decision = decide(table, sender, request, dice, 0, View(table.public, (prompt,)))
        if isinstance(decision, Refusal):
            raise Refused(f"A bot's choice was refused: {decision.message}")
        table = decision.table
        events += decision.commit.events
        made += 1
        turn = _next_turn(table, *bots, random) if table.screen.secrets.backstage else None
    return _summed_up(table, made, events)


def _cast(casting: Casting, random: Random) -> Bot:
    return Bot(random.choice(TEMPERAMENTS) if casting == "mixed" else casting, "all")


def _next_turn(table: Table, players: Bot, gm: Bot, random: Random) -> tuple[Prompt, Choice] | None:
    """The players are asked first, and are never shown the screen."""
    public, hands = table.public, table.hands
    prompts = open_offers(open_prompts(public), public) if public.play.scene else hidden_offers(public, hands)
    for prompt in prompts:
        if prompt.seat != GM:
            visible = visible_for(public, hands.get(prompt.hand, EMPTY_HAND))
            if choice := choose(prompt, visible, players, random):
                return prompt, choice
    for prompt in prompts:
        if prompt.seat == GM:
            prompt = behind_screen(prompt, public, hands, table.screen)
            visible = visible_for(public, hands.get(prompt.hand, EMPTY_HAND), table.screen)
            if choice := choose(prompt, visible, gm, random):
                return prompt, choice
    return None


def _summed_up(table: Table, choices: int, events: list[Event]) -> Playout:
    if table.hands:
        events = [event.event if isinstance(event, InHand) else event for event in events]
    closed = next((event for event in reversed(events) if type(event) is SceneClosed), None)
    return Playout(closed.ending.outcome if closed else UNFINISHED, choices, events)
