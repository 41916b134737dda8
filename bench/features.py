"""An evening at a `Court` table through the Python client, with every short step timed by name."""

import websockets
from msgspec import Raw, json
from msgspec.structs import replace
from websockets.typing import Origin

from bench.court import NOTATIONS
from bench.stand import Links, Timings, next_move
from rejoinder_client import Seat, connect
from rejoinder_client.pictures import fetch_picture
from rejoinder_events.base.ids import PARTY
from rejoinder_events.engine.commands import Command
from rejoinder_events.influence.rules import InfluencePlan
from rejoinder_events.journal import ReadJournal, WriteNote
from rejoinder_events.manipulation.rules import ManipulationPlan
from rejoinder_events.memory.clocks import TickClock
from rejoinder_events.memory.debts import MakeDebt, SettleDebt
from rejoinder_events.memory.handouts import ShowHandout
from rejoinder_events.model.scenes import Plan
from rejoinder_events.procedure.starting import Improvise
from rejoinder_events.protocol.links import Link
from rejoinder_events.protocol.messages import Hello
from rejoinder_events.protocol.queries import Query, ReadChronicle
from rejoinder_events.recap.catch_up import ReadCatchUp
from rejoinder_events.recap.queries import ReadStory
from rejoinder_events.recap.story import Story
from rejoinder_events.replay import ReadPassages, ReadReplay
from rejoinder_events.table.cards import ShowCard
from rejoinder_events.table.corrections import Undo
from rejoinder_events.table.free_rolls import RollDice
from rejoinder_events.table.sessions import CloseSession, OpenSession
from rejoinder_events.table.staging import EndScene
from rejoinder_events.table.talk import Say

_TIMES = 5
_MOVES = 15
_SESSIONS_READ = 3


async def take_evening(links: Links, timings: Timings) -> None:
    """The table must not be in memory. It is left with its session closed, as it was found."""
    await take_joins(links, timings)
    async with connect(links.gm) as gm, connect(links.player) as player:
        evening = _Evening(gm, player, timings)
        # The journal goes first: the allocator tidies what a catch-up freed during whatever follows it.
        await evening.read_journal()
        await evening.look_back()
        await gm.send(OpenSession())
        await evening.play_scenes()
        await evening.use_the_table()
        await gm.send(CloseSession())
    # Closing starts a snapshot and a backup, which would be charged to whatever is timed next.
    await timings.stand.until_idle()


async def take_joins(links: Links, timings: Timings) -> None:
    joins = [("Warm join", links.player), ("Warm join, the GM's", links.gm)]
    for step, link in [("Cold join", links.player), *joins * _TIMES]:
        with timings.of(step):
            await _join_as_a_browser(Link.parse(link))


async def _join_as_a_browser(link: Link) -> None:
    """Its welcome is compressed, which the Python client's is not."""
    async with websockets.connect(
        link.socket_url, origin=Origin(link.server.rstrip("/")), proxy=None
    ) as socket:
        await socket.send(json.encode(Hello(link.key, link.table)), text=True)
        while json.decode(await socket.recv())["type"] != "welcome":
            pass


class _Evening:
    def __init__(self, gm: Seat, player: Seat, timings: Timings) -> None:
        self._gm, self._player, self._timings = gm, player, timings
        self._npc = next(reversed(gm.view.public.play.met))

    async def _send(self, step: str, seat: Seat, command: Command) -> None:
        with self._timings.of(step):
            await seat.send(command)

    async def _ask(self, step: str, seat: Seat, query: Query) -> None:
        with self._timings.of(step):
            async for _ in seat.ask_in_parts(query, Raw):
                pass

    async def look_back(self) -> None:
        player = self._player
        newest = player.view.public.standing.session.number
        for number in range(1, _TIMES + 1):
            moment = player.view.moment * number // (_TIMES + 1)
            await self._ask("Seek", player, ReadReplay(moment, moment))
            await self._ask("Older page of the chronicle", player, ReadChronicle(moment))
        # The newest sessions are the benchmark's own, so those that are read lie in the first half.
        for session in range(max(2, newest // 2 - 2), newest)[:_SESSIONS_READ]:
            with self._timings.of("Recap of one session"):
                story = await player.ask(ReadStory(session), Story)
            await self._ask("Reading view of one session", player, ReadPassages(story.first, story.last))
        await self._ask("Catch-up", player, ReadCatchUp())

    async def read_journal(self) -> None:
        gm, player = self._gm, self._player
        for _ in range(_TIMES):
            await self._ask("Opening the journal", player, ReadJournal())
            await self._ask("Opening the journal, the GM's", gm, ReadJournal())
            await self._ask("The journal's clues", player, ReadJournal("clues"))
            await self._ask("The journal's debts", player, ReadJournal("debts"))
            await self._ask("The journal's web, the GM's", gm, ReadJournal("web"))
            await self._ask("An NPC's page, the GM's", gm, ReadJournal(person=self._npc))
            await self._ask("A search of the journal", player, ReadJournal(search="chapel key"))

    async def play_scenes(self) -> None:
        screen, cast = self._gm.view.screen, self._gm.view.public.standing.cast
        assert screen
        influence = next(each for each in screen.prep.plans.values() if type(each) is InfluencePlan)
        own = next(id for id, each in cast.items() if each.seat == self._player.me.seat)
        await self._play("a manipulation", ManipulationPlan(title="A word", cast=(self._npc,)))
        await self._play("an influence scene", replace(influence, id=""))
        await self._play("a private scene", replace(influence, id="", party=(own,), private=True))

    async def _play(self, kind: str, plan: Plan) -> None:
        gm = self._gm
        await self._send("Starting a scene", gm, Improvise(plan))
        for _ in range(_MOVES):
            if self._scenes():
                request = next_move(gm)
                with self._timings.of(f"A move in {kind}"):
                    await gm.submit(request)
        for scene in self._scenes():
            await gm.send(EndScene(scene))

    def _scenes(self) -> set[str]:
        view = self._gm.view
        return {part.play.scene.id for part in (view.public, *view.hands.values()) if part.play.scene}

    async def use_the_table(self) -> None:
        """What it adds to the table it takes back, so that the small campaign stays small."""
        gm, player, screen = self._gm, self._player, self._gm.view.screen
        assert screen
        clock = next(id for id, filled in screen.secrets.filled.items() if filled)
        handout = next(iter(screen.prep.handouts.values()))
        for notation in NOTATIONS:
            await self._send("A line of talk", player, Say("Who held the seal?"))
            await self._send("A roll in dice notation", player, RollDice(notation))
            await self._send("Ticking a clock", gm, TickClock(clock, -1))
            await self._send("Showing a clue", gm, ShowCard("clue", "The wax is new.", self._npc))
            await self._send("Making a debt", gm, MakeDebt(self._npc, PARTY, "A boat at dawn"))
            debt = next(reversed(gm.view.public.play.debts))
            await self._send("Settling a debt", gm, SettleDebt(debt, "paid"))
            await self._send("Showing a handout", gm, ShowHandout(handout.id))
            with self._timings.of("Fetching its picture"):
                await fetch_picture(player, handout.image)
            for _ in range(5):
                await self._send("Undo", gm, Undo())
            assert not self._scenes(), "A step changed nothing, so an undo reopened the last scene."
        await self._send("Writing a note", player, WriteNote("Ask about the wax.", self._npc))
