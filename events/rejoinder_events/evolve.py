"""Folding events into state. An evolver is handed only the part that its event's family names."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from rejoinder_events.dispatch import Handlers
from rejoinder_events.events import BackstageEvent, Event, HandEvent, InHand
from rejoinder_events.state import EMPTY_HAND, Hand, Public, Table

Evolver = Callable[[Any, Any], Any]

evolves: Handlers[Any] = Handlers("event")
"""Registers `(part, event) -> part`. An event without an evolver only tells the story."""


def evolve(table: Table, event: Event) -> Table:
    evolver = evolves.get(type(event))
    return _ROUTES[event.part](table, event, evolver) if evolver else table


@evolves
def _(hand: Hand, event: InHand) -> Hand:
    """Covert play folds just as it would at a table of its own."""
    return replace(hand, play=evolve(Table(Public(play=hand.play)), event.event).public.play)


def _into_scene(table: Table, event: Event, evolver: Evolver) -> Table:
    public, play = table.public, table.public.play
    return replace(table, public=replace(public, play=replace(play, scene=evolver(play.scene, event))))


def _into_play(table: Table, event: Event, evolver: Evolver) -> Table:
    public = table.public
    return replace(table, public=replace(public, play=evolver(public.play, event)))


def _into_standing(table: Table, event: Event, evolver: Evolver) -> Table:
    return replace(table, public=replace(table.public, standing=evolver(table.public.standing, event)))


def _into_hands(table: Table, event: HandEvent, evolver: Evolver) -> Table:
    changed = {seat: evolver(table.hands.get(seat, EMPTY_HAND), event) for seat in event.seats}
    return replace(table, hands=table.hands | changed)


def _into_prep(table: Table, event: Event, evolver: Evolver) -> Table:
    return replace(table, screen=replace(table.screen, prep=evolver(table.screen.prep, event)))


def _into_secrets(table: Table, event: Event, evolver: Evolver) -> Table:
    return replace(table, screen=replace(table.screen, secrets=evolver(table.screen.secrets, event)))


def _into_backstage(table: Table, event: BackstageEvent, evolver: Evolver) -> Table:
    secrets = table.screen.secrets
    backstage = secrets.backstage | {event.scene: evolver(secrets.backstage[event.scene], event)}
    return replace(table, screen=replace(table.screen, secrets=replace(secrets, backstage=backstage)))


def _into_vault(table: Table, event: Event, evolver: Evolver) -> Table:
    return replace(table, vault=evolver(table.vault, event))


def _into_history(table: Table, event: Event, evolver: Evolver) -> Table:
    """Undoing and striking fold play again, so they alone are handed the journal."""
    rewritten: Table = evolver(table, event)
    return rewritten


_ROUTES: dict[str, Callable[[Table, Any, Evolver], Table]] = {
    "scene": _into_scene,
    "play": _into_play,
    "standing": _into_standing,
    "hand": _into_hands,
    "prep": _into_prep,
    "secrets": _into_secrets,
    "backstage": _into_backstage,
    "vault": _into_vault,
    "history": _into_history,
}
