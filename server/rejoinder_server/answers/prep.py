"""Answers that help with prep: the campaign file, and pasted stat lines."""

import asyncio
from typing import TYPE_CHECKING

from rejoinder_events.campaign import campaign_of, write_campaign
from rejoinder_events.campaign.commands import ReadCampaign, ReadStatBlock
from rejoinder_events.campaign.stat_blocks import StatBlock, read_stat_block
from rejoinder_events.state import Seen
from rejoinder_server.answers.registry import SendPart, answers

if TYPE_CHECKING:
    from rejoinder_server.visitor import Visitor


@answers
async def download_campaign(visitor: "Visitor", query: ReadCampaign, send_part: SendPart) -> str:
    table = visitor.room.sight.table
    return await asyncio.to_thread(
        lambda: write_campaign(campaign_of(Seen(table.public, screen=table.screen)))
    )


@answers
async def read_pasted_stats(visitor: "Visitor", query: ReadStatBlock, send_part: SendPart) -> StatBlock:
    return read_stat_block(query.text)
