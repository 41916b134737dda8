"""A recap as a file: Markdown, or one page of HTML that replays its sessions with no server."""

import posixpath
import re
from base64 import b64encode
from collections.abc import AsyncIterator, Iterator
from functools import cache
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from msgspec import json

from rejoinder_events.recap.markdown import markdown, printable, title_line
from rejoinder_events.recap.queries import RecapPart
from rejoinder_server.assets import web_folder
from rejoinder_server.playback import Playback

if TYPE_CHECKING:
    from jinja2 import Template

_ENTRY = "replay/offline.js"
_IMPORTED = re.compile(r"""^((?:import|export)\s[^;"]*?)"(\.\.?/[^"]+)";""", re.MULTILINE)
_STYLE_IMPORTED = re.compile(r"""@import\s+(?:url\()?"([^"]+)"\)?;""")


def recap_parts(playback: Playback, format: str, session: int | None) -> AsyncIterator[RecapPart]:
    """Of one session, or with None of the whole campaign."""
    return (_html if format == "html" else _markdown)(playback, playback.sessions_in(session))


async def _markdown(playback: Playback, sessions: list[int]) -> AsyncIterator[RecapPart]:
    for done, session in enumerate(sessions, 1):
        story = await playback.story(session)
        opening = title_line(story.campaign) if done == 1 else ""
        yield RecapPart(opening + markdown(story), done, len(sessions))


async def _html(playback: Playback, sessions: list[int]) -> AsyncIterator[RecapPart]:
    page: Any = _template().module
    for done, session in enumerate(sessions):
        story = await playback.story(session)
        opening = "" if done else page.opening(story.campaign, _style(), _import_map(), _policy())
        yield RecapPart(f"{opening}{page.session(story)}{_data('story', story)}", done, len(sessions))
        async for reel in playback.reels(story.first, story.last, safety=False):
            yield RecapPart(_data("reel", reel), done, len(sessions))
    closing = _data("viewer", playback.viewer) + str(page.closing(_data_url(f'import "{_ENTRY}";')))
    yield RecapPart(closing, len(sessions), len(sessions))


def _data(kind: str, value: object) -> str:
    """Nothing that anyone typed can end the element, or command a terminal that prints the file."""
    text = re.sub("[<\x7f-\x9f]", lambda found: f"\\u{ord(found[0]):04x}", json.encode(value).decode())
    return f'<script type="application/json" class="{kind}">{text}</script>\n'


@cache
def _template() -> "Template":
    from jinja2 import Environment, PackageLoader, StrictUndefined  # Slow to import, and seldom needed.

    loader = PackageLoader("rejoinder_server", ".")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    environment.filters["printable"] = printable
    return environment.get_template("recap.html")


@cache
def _import_map() -> str:
    """The live renderer's own modules, each as a data URL under its path."""
    return json.encode(
        {"imports": {path: _data_url(code) for path, code in _modules(_ENTRY, set())}}
    ).decode()


def _modules(path: str, gathered: set[str]) -> Iterator[tuple[str, str]]:
    """A data URL has no folder for a relative import to start from, so each becomes a whole path."""
    if path in gathered:
        return
    gathered.add(path)
    code = (web_folder() / path).read_text("utf-8")
    yield path, _IMPORTED.sub(lambda found: f'{found[1]}"{_beside(path, found[2])}";', code)
    for found in _IMPORTED.finditer(code):
        yield from _modules(_beside(path, found[2]), gathered)


@cache
def _style(path: str = "style.css") -> str:
    sheet = (web_folder() / path).read_text("utf-8")
    return _STYLE_IMPORTED.sub(lambda found: _style(_beside(path, found[1])), sheet)


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


def _data_url(code: str) -> str:
    return f"data:text/javascript;charset=utf-8;base64,{b64encode(code.encode()).decode()}"


def _policy() -> str:
    """The page can fetch nothing."""

    def hashed(text: str) -> str:
        return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"

    scripts, styles = hashed(_import_map()), hashed(_style())
    return f"default-src 'none'; script-src data: {scripts}; style-src {styles}; img-src data:"
