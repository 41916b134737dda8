"""The meeting (rule 13). A scene that it opens is started like any other, and this one waits for it."""

from rejoinder_events.investigation import commands as c
from rejoinder_events.investigation import events as e
from rejoinder_events.referee import Referee, decides
from rejoinder_events.table.cards import show_card
from rejoinder_events.table.staging import close_scene

_SUMMARIES: dict[c.Decision, str] = {
    "carried": "The meeting goes the investigators' way.",
    "lost": "The meeting goes against the investigators.",
    "deadlock": "The meeting breaks up without a decision.",
}


@decides
def present_clue(referee: Referee, command: c.PresentClue) -> None:
    referee.emit(e.CluePresented(command.card, referee.play.cards[command.card].subject))


@decides
def record_stance(referee: Referee, command: c.RecordStance) -> None:
    referee.emit(e.StanceRecorded(command.member, command.stance))


@decides
def record_decision(referee: Referee, command: c.RecordDecision) -> None:
    if line := referee.take_line():
        show_card(referee, "story", line)
    close_scene(referee, command.decision, _SUMMARIES[command.decision])
