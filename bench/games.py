"""The game that benchmarks play on Rejoinder: five PCs against one NPC, scene after scene."""

from collections.abc import Iterator
from random import Random
from typing import Any

from rejoinder_events.base.catalog import tag_of
from rejoinder_events.base.dice import FairDice
from rejoinder_events.bots.policy import Pick, pick_for
from rejoinder_events.campaign import Campaign, read_campaign, setup_commands
from rejoinder_events.engine.commands import Command, Request
from rejoinder_events.engine.fold import NEW_TABLE
from rejoinder_events.engine.prompts import Choice, Prompt
from rejoinder_events.model.events import Commit
from rejoinder_events.model.pictures import PictureId
from rejoinder_events.model.viewers import A_GUEST, THE_GM, Viewer
from rejoinder_events.procedure.mind import Bot
from rejoinder_events.runtime.decide import Decision, decide
from rejoinder_events.runtime.views import View, view_of
from rejoinder_events.table.seats import Join
from rejoinder_events.table.sessions import CloseSession
from rejoinder_server.history.table_log import TableLog
from rejoinder_server.history.tables import create_table, entry_of, now
from rejoinder_server.store.contract import Store

PREFERENCES: list[tuple[str, int | None]] = [
    ("start_scene", 0),
    ("yield", 0),
    ("nudge", 0),
    ("take_tokens", 0),
    ("afflict", -1),
    ("defend", None),
    ("attack", None),
    ("pick_next", None),
]
"""The kinds of choice to pick, best first, each with which of them, or None for each in turn."""

COMMANDS_A_SESSION = 500

_PC = """
[[character]]
name = "Player {}"
player = true
tactics = {{ strong = 2, imposing = 3, sneaky = 1, resilient = 1 }}
compulsions = ["pride"]
"""
_REST = """
[[character]]
name = "The Tollkeeper"
tactics = { greed = 3, bluster = 2, patience = 2 }
triggers = [{ kind = "+", text = "SECRET: the coins that he keeps back" }]

[[scene]]
kind = "manipulation"
title = "At the gate"
cast = ["The Tollkeeper"]
"""
CAMPAIGN = read_campaign('title = "Benchmark"' + "".join(map(_PC.format, range(1, 6))) + _REST, "benchmark")


def preferred(prompt: Prompt, turn: int) -> Choice:
    for tag, which in PREFERENCES:
        if offered := [choice for choice in prompt.choices if tag_of(choice.command) == tag]:
            return offered[turn % len(offered) if which is None else which]
    raise LookupError(f"Nothing to pick in {prompt}")


def bots_pick(view: View, random: Random) -> Pick | None:
    """The next move in any scene of the GM's view, for whoever is awaited."""
    picks = (pick_for(prompt, view, Bot("dealmaker", "all"), random) for prompt in view.prompts)
    return next(filter(None, picks), None)


class Game:
    """A table played without a server, to be stored afterwards."""

    def __init__(self, seed: int = 0, campaign: Campaign = CAMPAIGN) -> None:
        self._dice = FairDice(Random(seed))
        self.table = NEW_TABLE
        self.commits: list[Commit] = []
        self.keys = [self._dice.token(128) for _ in range(5)]
        self.pictures: dict[PictureId, bytes] = {}
        for command in setup_commands(campaign, self._dice):
            self.send(THE_GM, command)
        for number, key in enumerate(self.keys, 1):
            self.send(A_GUEST, Join(f"Player {number}", key))

    def send(self, sender: Viewer, command: Command, prompt: str = "") -> None:
        decision = decide(
            self.table, sender, Request(self._dice.token(96), command, prompt), self._dice, now()
        )
        assert isinstance(decision, Decision), decision
        self.table = decision.table
        self.commits.append(decision.commit)

    def playing(self) -> Iterator[Commit]:
        while True:
            session = self.table.public.standing.session
            if session.open and len(self.commits) >= session.number * COMMANDS_A_SESSION:
                self.send(THE_GM, CloseSession())
            else:
                self._pick()
            yield self.commits[-1]

    def _pick(self) -> None:
        (prompt,) = view_of(self.table, THE_GM).prompts
        self._answer(prompt, preferred(prompt, len(self.commits)))

    def _answer(self, prompt: Prompt, choice: Choice) -> None:
        seat = next(iter(self.table.public.standing.seats)) if prompt.seat == "party" else prompt.seat
        sender = THE_GM if seat == "gm" else Viewer("player", seat)
        self.send(sender, choice.command, prompt.id)

    def play(self, *, commands: int = 0, events: int = 0) -> "Game":
        """Play on until the log holds this many of each."""
        playing, held = self.playing(), sum(len(commit.events) for commit in self.commits)
        while len(self.commits) < commands or held < events:
            held += len(next(playing).events)
        return self

    async def store_in(self, store: Store) -> dict[str, Any]:
        """Gives the table's `id`, and its `keys` and `seats`, the GM's first."""
        history = list(map(entry_of, self.commits))
        keys = await create_table(store, history=history, state=self.table, pictures=self.pictures)
        await TableLog(store, keys.table).complete_checkpoints()
        seats = ["gm", *self.table.public.standing.seats]
        return {"id": keys.table, "keys": [keys.gm, *self.keys], "seats": seats, "watch": keys.watch}
