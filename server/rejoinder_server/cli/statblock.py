"""`rejoinder statblock`."""

import sys

from rejoinder_server.cli.common import Failure, JsonFlag, plain, print_json


def statblock(json: JsonFlag = False) -> None:
    """Read a Cairn, OSE or Mörk Borg stat line from standard input, and print it for a campaign file."""
    from rejoinder_events.campaign.stat_blocks import STAT_BLOCK_LENGTH, read_stat_block

    if sys.stdin.isatty():
        print("Paste a stat line, then press Ctrl-D (on Windows, Ctrl-Z and Enter).", file=sys.stderr)
    try:
        with open(sys.stdin.fileno(), encoding="utf-8-sig", closefd=False) as pasted:
            block = read_stat_block(pasted.read(STAT_BLOCK_LENGTH + 1))
    except UnicodeDecodeError:
        raise Failure("Standard input is not UTF-8 text.") from None
    if json:
        print_json({"game": block.game, **block.stats, "unread": block.unread})
        return
    print(f"{block.game} = {{ {', '.join(f'{stat} = {value}' for stat, value in block.stats.items())} }}")
    for words in block.unread:
        print(plain(f"Not read: {words}"), file=sys.stderr)
