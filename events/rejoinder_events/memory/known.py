"""Keeping what players know of clocks, factions and ties in step with what the GM holds.

No rule sends these to players. After each command, what they should know is compared with what they do.
"""

from collections.abc import Callable
from typing import Any, Self

from msgspec.structs import asdict, replace

from rejoinder_events.base.frozen import Frozen
from rejoinder_events.base.ids import CommandId, TextId
from rejoinder_events.engine.referee import Referee
from rejoinder_events.memory.clocks import known_clocks
from rejoinder_events.memory.factions import known_factions
from rejoinder_events.memory.ties import known_ties, reveal_tie_behind
from rejoinder_events.model.clocks import ClockId, KnownClock
from rejoinder_events.model.events import Event, PlayEvent, StandingEvent
from rejoinder_events.model.factions import FactionId, KnownFaction, KnownTie, TieId
from rejoinder_events.model.state import Action, Play, Table, UndoHistory
from rejoinder_events.table.cards import CardShown


class News(Frozen, omit_defaults=True, forbid_unknown_fields=True):
    """Changes to the fields of `Play` that have these names. None removes an entry."""

    clocks: dict[ClockId, KnownClock | None] = {}
    factions: dict[FactionId, KnownFaction | None] = {}
    ties: dict[TieId, KnownTie | None] = {}

    def told_to(self, play: Play) -> Play:
        """Entries are kept in the order of their ids, so that no undo behind the screen can reorder them."""
        for kind, news in asdict(self).items():
            if news:
                entries = sorted((getattr(play, kind) | news).items())
                play = replace(play, **{kind: {id: each for id, each in entries if each}})
        return play

    def only(self, keep: Callable[[str, str], bool]) -> "News":
        """`keep` is given each entry's field and id."""
        kinds = asdict(self).items()
        return News(**{kind: {id: it for id, it in news.items() if keep(kind, id)} for kind, news in kinds})

    def corrected_by(self, later: "News") -> "News":
        shared = later.only(lambda kind, id: id in getattr(self, kind))
        return News(**{kind: news | getattr(shared, kind) for kind, news in asdict(self).items()})

    def unstruck(self, struck: frozenset[TextId]) -> "News":
        ties = {id: tie for id, tie in self.ties.items() if not (tie and tie.card in struck)}
        return replace(self, ties=ties)


class NewsLearned(PlayEvent, tag="news_learned"):
    """What play has changed. It is undone with the action that caused it."""

    renews_prompts = False

    news: News

    def apply(self, play: Play) -> Play:
        return self.news.told_to(play)

    def unquoting(self, struck: frozenset[TextId], undone: frozenset[CommandId]) -> Self:
        return replace(self, news=self.news.unstruck(struck))


class NewsCorrected(StandingEvent, tag="news_corrected"):
    """What prep has changed, which no undo takes back."""

    part = "history"

    news: News
    learned_in: dict[str, CommandId] = {}
    """The action that first made an entry known, if it could still be undone."""

    def apply(self, table: Table) -> Table:
        """Undo folds play again from its history, so that is corrected too."""
        old = table.undo_history.segments

        def in_start(index: int) -> Play:
            later = {action.id for each in old[index:] for action in each.actions}
            known_by_then = self.news.only(lambda _, id: self.learned_in.get(id) not in later)
            return known_by_then.told_to(old[index].public)

        def in_event(event: Event) -> Event:
            return NewsLearned(event.news.corrected_by(self.news)) if type(event) is NewsLearned else event

        def in_action(action: Action) -> Action:
            return replace(action, events=tuple(map(in_event, action.events)))

        segments = [
            replace(each, public=in_start(index), actions=tuple(map(in_action, each.actions)))
            for index, each in enumerate(old)
        ]
        return replace(
            table,
            public=replace(table.public, play=self.news.told_to(table.public.play)),
            undo_history=replace(table.undo_history, segments=tuple(segments)),
        )

    def unquoting(self, struck: frozenset[TextId], undone: frozenset[CommandId]) -> Self:
        kept = self.news.only(lambda _, id: self.learned_in.get(id) not in undone)
        return replace(self, news=kept.unstruck(struck))


_NO_NEWS = News()


def tell_news(referee: Referee, before: Table) -> None:
    """Finish a command that began at `before`. The news is the whole table's, whichever scene it was in."""
    if referee.hand:
        referee.turn_to("")
    if referee.table.public.play.cards is not before.public.play.cards:
        for card in [event.card for event in referee.events if type(event) is CardShown]:
            reveal_tie_behind(referee, card)
    if (news := _news(before, referee.table)) == _NO_NEWS:
        return
    if any(event.undoable for event in referee.events):
        referee.emit(NewsLearned(news))
    else:
        referee.emit(NewsCorrected(news, _learned_in(referee.table.undo_history, news)))


def _news(before: Table, after: Table) -> News:
    """Players' knowledge was in step before, so it still is if nothing that bears on it has changed."""
    play, news = after.public.play, _NO_NEWS
    if _bearing_on_clocks(before) != _bearing_on_clocks(after):
        news = News(_changes(play.clocks, known_clocks(after.screen)))
    if _bearing_on_people(before) != _bearing_on_people(after):
        factions, ties = known_factions(after), known_ties(after)
        news = News(news.clocks, _changes(play.factions, factions), _changes(play.ties, ties))
    return news


def _bearing_on_clocks(table: Table) -> tuple[object, ...]:
    prep, secrets = table.screen.prep, table.screen.secrets
    return table.public.play.clocks, prep.clocks, secrets.filled, secrets.unseen_ticks, secrets.hidden_clocks


def _bearing_on_people(table: Table) -> tuple[object, ...]:
    play, prep, secrets = table.public.play, table.screen.prep, table.screen.secrets
    known = play.factions, play.ties, play.met, table.public.standing.cast, table.undo_history.struck
    return known, prep.dossiers, prep.factions, secrets.standings, secrets.revealed_ties


def _changes(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {id: new.get(id) for id in old | new if old.get(id) != new.get(id)}


def _learned_in(history: UndoHistory, news: News) -> dict[str, CommandId]:
    if not history.segments:
        return {}
    oldest = history.segments[0].public
    recent = news.only(lambda kind, id: id not in getattr(oldest, kind))
    found: dict[str, CommandId] = {}
    for action in (action for segment in history.segments for action in segment.actions):
        for learned in (event.news for event in action.events if type(event) is NewsLearned):
            for kind, ids in asdict(recent).items():
                found = dict.fromkeys(sorted(ids.keys() & getattr(learned, kind).keys()), action.id) | found
    return found
