"""Uploading and downloading a campaign file, and pasting a stat line, at a running table."""

from rejoinder_events.campaign.reading import read_campaign
from rejoinder_events.campaign.setup import setup_commands
from rejoinder_events.campaign.toml_text import FILE_BYTES
from rejoinder_events.campaign.writing import campaign_of
from rejoinder_events.commands import Command, Query
from rejoinder_events.limits import NAME_LENGTH, check_size
from rejoinder_events.queries import GmQuery
from rejoinder_events.referee import Referee, decides


class LoadCampaign(Command, tag="load_campaign"):
    """Update the characters and scenes that the file shares a name with, and add the rest."""

    text_length = FILE_BYTES
    takes_long = True

    text: str
    source: str = "campaign.toml"
    """The file's name, for the list of mistakes."""


class ReadCampaign(GmQuery, tag="read_campaign"):
    """Answered with the table's prep as the text of a campaign file."""


class ReadStatBlock(Query, tag="read_stat_block"):
    """Answered with a `StatBlock`."""

    senders = frozenset({"gm", "player"})

    text: str


@decides
def load_campaign(referee: Referee, command: LoadCampaign) -> None:
    campaign = read_campaign(command.text, command.source[:NAME_LENGTH], over=campaign_of(referee.seen))
    for step in setup_commands(campaign, referee.dice, referee.seen):
        check_size(step)
        decides[type(step)](referee, step)
