"""The browser client's files, ready to send."""

import gzip
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from rejoinder_events.frozen import Frozen

# Named here since the `mimetypes` module reads the Windows registry, which often has .js wrong.
_MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}


class Asset(Frozen):
    media_type: str
    body: bytes
    gzipped: bytes
    etag: str


def web_folder() -> Path:
    """Found without an import, since the server runs nothing of the client's."""
    spec = find_spec("rejoinder_client")
    assert spec
    assert spec.origin
    return Path(spec.origin).parent / "web"


def find_asset(path: str) -> Asset | None:
    """A request's path is only ever a key here, so none can lead out of the folder."""
    file = _files().get(path)
    return _asset(file) if file else None


@cache
def _files() -> dict[str, Path]:
    folder = web_folder()
    return {
        file.relative_to(folder).as_posix(): file for file in folder.rglob("*") if file.suffix in _MEDIA_TYPES
    }


@cache
def _asset(file: Path) -> Asset:
    body = file.read_bytes()
    return Asset(_MEDIA_TYPES[file.suffix], body, gzip.compress(body), f'W/"{sha256(body).hexdigest()[:16]}"')
