"""The terminal client, driven by keys and read as the characters on its screen."""

import asyncio
import html
import re
from contextlib import asynccontextmanager

from rejoinder_client.terminal.app import TableApp


class Terminal:
    def __init__(self, pilot):
        self.app, self.press = pilot.app, pilot.press

    @property
    def text(self):
        drawn = re.findall(r"<text[^>]*>([^<]*)</text>", self.app.export_screenshot())
        return html.unescape("".join(drawn)).replace("\N{NO-BREAK SPACE}", " ")

    async def shows(self, text, *, shown=True):
        for _ in range(600):
            if (text in self.text) == shown:
                return
            await asyncio.sleep(0.05)
        raise AssertionError(f"{text!r} is {'not' if shown else 'still'} on the screen:\n{self.text}")

    async def pick(self, label):
        """Press the number beside a choice."""
        await self.shows(f"  {label}")
        await self.press(re.search(rf"(\d)  {re.escape(label)}", self.text)[1])

    async def say(self, typed):
        await self.press("t", *typed, "enter", "escape")


@asynccontextmanager
async def terminal(seat, size=(140, 44)):
    async with TableApp(seat).run_test(size=size, notifications=True) as pilot:
        yield Terminal(pilot)
