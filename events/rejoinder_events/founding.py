"""The first commits of a table: its set-up and its links."""

from collections.abc import Iterable

from rejoinder_events.commands import A_GUEST, A_SPECTATOR, THE_GM, Command, Request
from rejoinder_events.decide import decide
from rejoinder_events.dice import Dice
from rejoinder_events.events import Commit
from rejoinder_events.fold import NEW_TABLE
from rejoinder_events.queries import TableKeys
from rejoinder_events.refusals import Refusal, Refused
from rejoinder_events.state import Table
from rejoinder_events.table.links import ReplaceLink

KEY_BITS = 128


def carry_out(
    commands: Iterable[Command], dice: Dice, at: int, table: Table = NEW_TABLE
) -> tuple[Table, list[Commit]]:
    """Decide the GM's commands one after another. Raises `Refused` at the first that fails."""
    commits = []
    for command in commands:
        decision = decide(table, THE_GM, Request(dice.token(96), command), dice, at)
        if isinstance(decision, Refusal):
            raise Refused(decision.message, decision.reason)
        table = decision.table
        if decision.commit.events:
            commits.append(decision.commit)
    return table, commits


def fresh_keys(dice: Dice) -> TableKeys:
    return TableKeys(dice.token(), dice.token(KEY_BITS), dice.token(KEY_BITS), dice.token(KEY_BITS))


def link_commands(keys: TableKeys) -> list[Command]:
    return [
        ReplaceLink(THE_GM, keys.gm),
        ReplaceLink(A_GUEST, keys.invite),
        ReplaceLink(A_SPECTATOR, keys.watch),
    ]
