"""The answer to "test this scene"."""

from contextlib import aclosing
from typing import TYPE_CHECKING

from rejoinder_events.simulation.trial import Report, Simulate
from rejoinder_server.answers.registry import SendPart, answers

if TYPE_CHECKING:
    from rejoinder_server.visitor import Visitor


@answers
async def simulate(visitor: "Visitor", query: Simulate, send_part: SendPart) -> Report:
    async with aclosing(visitor.node.simulator.reports(visitor.room.sight.table, query)) as reports:
        async for report in reports:
            if report.runs < report.asked:
                await send_part(report)
    return report
