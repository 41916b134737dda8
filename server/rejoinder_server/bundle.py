"""The browser client's modules joined into one script, and its style sheets into one sheet.

A page then loads in three requests and not a hundred, and a recap can hold all that it needs.
"""

import posixpath
import re
from functools import cache
from graphlib import TopologicalSorter
from importlib.util import find_spec
from pathlib import Path

# These rely on the layout that Biome gives the code: a module's own statements start their lines.
_IMPORT = re.compile(r'^import (\{[\w\s,]*\}) from "([^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) (\w+))", re.MULTILINE)
_UNJOINED = re.compile(r"^(?:import|export) .*", re.MULTILINE)
_COMMENT = re.compile(r"^ */\*(?:[^*]|\*(?!/))*\*/\n", re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "([^"]+)";', re.MULTILINE)


def web_folder() -> Path:
    """Found without an import, since the server runs nothing of the client's."""
    spec = find_spec("rejoinder_client")
    assert spec
    assert spec.origin
    return Path(spec.origin).parent / "web"


@cache
def joined_style(path: Path) -> str:
    return _STYLE_IMPORT.sub(lambda found: joined_style(path.parent / found[1]), _source(path))


@cache
def joined_script(entry: Path) -> str:
    """Each module runs once, in a scope of its own, after those that it imports. A cycle raises."""
    imports: dict[str, list[str]] = {}
    sources: dict[str, str] = {}
    wanted = [entry.name]
    for name in wanted:
        if name not in sources:
            sources[name] = _source(entry.parent / name)
            imports[name] = [_beside(name, found[2]) for found in _IMPORT.finditer(sources[name])]
            wanted += imports[name]
    scopes = (_scope(name, sources[name]) for name in TopologicalSorter(imports).static_order())
    return "const $modules = {};\n" + "".join(scopes)


def _scope(name: str, source: str) -> str:
    def linked(found: re.Match[str]) -> str:
        return f'const {found[1].replace(" as ", ": ")} = $modules["{_beside(name, found[2])}"];\n'

    exported = ", ".join(found[2] for found in _EXPORT.finditer(source))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(linked, source))
    if unjoined := _UNJOINED.search(body):
        raise ValueError(f"{name} may import by name and export declarations, but has: {unjoined[0]}")
    return f'$modules["{name}"] = (() => {{\n{body}return {{ {exported} }};\n}})();\n'


def _source(path: Path) -> str:
    return _COMMENT.sub("", path.read_text("utf-8"))


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
