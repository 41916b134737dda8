import asyncio
from threading import Event

import pytest

from rejoinder_client import Refused
from rejoinder_events.campaign import commands, read_campaign, sample, write_campaign
from rejoinder_events.campaign.commands import LoadCampaign, ReadCampaign, ReadStatBlock
from rejoinder_events.campaign.stat_blocks import StatBlock
from rejoinder_events.fold import fold
from rejoinder_events.table.talk import Say
from tests.support.faults import shows, until


async def test_the_gm_uploads_a_second_campaign_and_downloads_both(server):
    gm = await server.seat((await server.new_table("caravan")).gm)
    await gm.send(LoadCampaign(write_campaign(sample("pista")) + "#" * 400_000))
    both = read_campaign(await gm.ask(ReadCampaign(), str), "download")
    assert both.scenes == sample("caravan").scenes + sample("pista").scenes
    assert len(both.characters) == len(sample("caravan").characters + sample("pista").characters)


async def test_a_player_can_paste_a_stat_line_but_not_download_the_campaign(server):
    ann = await server.seat((await server.new_table()).invite, name="Ann")
    block = await ann.ask(ReadStatBlock("Ann: 4 HP, 13 DEX"), StatBlock)
    assert block == StatBlock("cairn", {"hp": 4, "dex": 13}, ("Ann",))
    with pytest.raises(Refused) as raised:
        await ann.ask(ReadCampaign(), str)
    assert raised.value.reason == "forbidden"


@pytest.fixture
def held_reading(monkeypatch):
    """Uploads stop before they are read, until `go_on` is set."""
    begun, go_on = Event(), Event()

    def read_later(*arguments, **options):
        begun.set()
        go_on.wait(30)
        return read_campaign(*arguments, **options)

    monkeypatch.setattr(commands, "read_campaign", read_later)
    yield begun, go_on
    go_on.set()


async def test_other_tables_play_on_during_an_upload_and_its_own_table_waits(server, held_reading):
    begun, go_on = held_reading
    links = await server.new_table()
    gm, other = await server.seat(links.gm), await server.seat((await server.new_table()).gm)
    upload = asyncio.create_task(gm.send(LoadCampaign(write_campaign(sample("pista")))))
    await until(begun.is_set)
    talk = asyncio.create_task(gm.send(Say("After the upload")))
    await other.send(Say("Meanwhile"))
    assert not upload.done()
    assert not talk.done()
    go_on.set()
    await asyncio.gather(upload, talk)
    assert shows(gm, fold(await server.log_of(links.table)))
    assert sample("pista").scenes[0] in read_campaign(await gm.ask(ReadCampaign(), str), "download").scenes
