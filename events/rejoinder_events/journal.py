"""The journal of recent actions, from which play is folded again when one is undone or redone."""

from collections.abc import Iterable
from functools import reduce

from msgspec.structs import replace

from rejoinder_events.events import Commit, Event
from rejoinder_events.evolve import evolve
from rejoinder_events.ids import CommandId, TextId
from rejoinder_events.limits import UNDO_STRETCH
from rejoinder_events.state import EMPTY_HAND, Action, Journal, Play, Stretch, Table


def last_action(journal: Journal) -> Action | None:
    return journal.stretches[-1].actions[-1] if journal.stretches else None


def next_redo(journal: Journal) -> Action | None:
    return journal.redoable[-1] if journal.redoable else None


def record(before: Table, after: Table, action: Action) -> tuple[Stretch, ...]:
    """Add an action. A new scene or a full stretch starts another, and only two are kept."""
    stretches = before.journal.stretches
    opens_scene = before.public.play.scene is None and after.public.play.scene is not None
    if opens_scene or not stretches or len(stretches[-1].actions) >= UNDO_STRETCH:
        hands = {seat: hand.play for seat, hand in before.hands.items()}
        return (*stretches[-1:], Stretch(before.public.play, hands, before.screen.secrets, (action,)))
    newest = stretches[-1]
    return (*stretches[:-1], replace(newest, actions=(*newest.actions, action)))


def undo(table: Table, action_id: CommandId) -> Table:
    """Take back the newest action. Its commit says so once for each layer, and the first does it for all."""
    journal = table.journal
    action = last_action(journal)
    if action is None or action.id != action_id:
        return table
    *older, newest = journal.stretches
    shorter = replace(newest, actions=newest.actions[:-1])
    journal = Journal(
        stretches=(*older, shorter) if shorter.actions else tuple(older),
        redoable=(*journal.redoable, action),
        undone=journal.undone | {action.id},
        struck=journal.struck,
    )
    return _refold(replace(table, journal=journal), shorter, shorter.actions)


def redo(table: Table, action_id: CommandId) -> Table:
    journal = table.journal
    action = next_redo(journal)
    if action is None or action.id != action_id:
        return table
    after = reduce(evolve, action.events, table)
    journal = Journal(
        record(table, after, action), journal.redoable[:-1], journal.undone - {action.id}, journal.struck
    )
    return without_struck(replace(after, journal=journal))


def strike(table: Table, text: TextId) -> Table:
    return without_struck(
        replace(table, journal=replace(table.journal, struck=table.journal.struck | {text}))
    )


def remembered(commit: Commit, head: Journal) -> tuple[Event, ...]:
    """A commit's events, less what the head of the log has since undone or struck."""
    undone = commit.id in head.undone
    return tuple(
        event
        for event in commit.events
        if not (undone and event.undoable) and event.text_id not in head.struck
    )


def as_remembered(table: Table, head: Journal) -> Table:
    """An earlier state as it would be had nothing that is now undone or struck ever happened.

    The result has no actions to undo, so folding `remembered` events onto it passes over every undo and redo.
    """
    journal = table.journal
    actions = [action for stretch in journal.stretches for action in stretch.actions]
    kept = [action for action in (*actions, *reversed(journal.redoable)) if action.id not in head.undone]
    table = replace(table, journal=Journal(struck=head.struck))
    if kept == actions:
        return without_struck(table)
    if journal.stretches:
        return _refold(table, journal.stretches[0], kept)
    return _fold_actions(table, kept)


def _refold(table: Table, start: Stretch, actions: Iterable[Action]) -> Table:
    hands = {
        seat: replace(hand, play=start.hands.get(seat, EMPTY_HAND.play)) for seat, hand in table.hands.items()
    }
    rewound = replace(
        table,
        public=replace(table.public, play=start.public),
        hands=hands,
        screen=replace(table.screen, secrets=start.secrets),
    )
    return _fold_actions(rewound, actions)


def _fold_actions(table: Table, actions: Iterable[Action]) -> Table:
    return without_struck(reduce(evolve, (event for action in actions for event in action.events), table))


def without_struck(table: Table) -> Table:
    struck = table.journal.struck
    if not struck or struck.isdisjoint(_texts_in(table)):
        return table  # Parts that stay the same objects are passed over by the next patch.

    def cleared(play: Play) -> Play:
        cards = {id: card for id, card in play.cards.items() if id not in struck}
        return replace(
            play, cards=cards, marks={id: marks.without(struck) for id, marks in play.marks.items()}
        )

    standing = table.public.standing
    boundaries = {id: boundary for id, boundary in standing.boundaries.items() if id not in struck}
    public = replace(
        table.public, standing=replace(standing, boundaries=boundaries), play=cleared(table.public.play)
    )
    hands = {seat: replace(hand, play=cleared(hand.play)) for seat, hand in table.hands.items()}
    return replace(table, public=public, hands=hands)


def _texts_in(table: Table) -> list[TextId]:
    texts = [*table.public.standing.boundaries]
    for play in (table.public.play, *[hand.play for hand in table.hands.values()]):
        texts += play.cards
        for marks in play.marks.values():
            texts += [condition.id for condition in marks.conditions]
    return texts
