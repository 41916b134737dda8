import pytest

from rejoinder_client import Refused
from rejoinder_events.campaign import read_campaign, sample, write_campaign
from rejoinder_events.campaign.commands import LoadCampaign, ReadCampaign, ReadStatBlock
from rejoinder_events.campaign.stat_blocks import StatBlock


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
