"""Modules and style sheets, joined."""

import asyncio
import subprocess
from graphlib import CycleError

import pytest

from rejoinder_server.bundle import joined_script, joined_style
from tests.support.server import http_get


def written(folder, files):
    """Gives the first."""
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return folder / next(iter(files))


def printed_by(script):
    return subprocess.check_output(["node", "--input-type=module"], input=script, text=True).split()


def test_each_module_runs_once_after_its_imports_and_keeps_its_own_names(tmp_path):
    main = 'import { ask } from "./in/a.js";\nimport {\n  count as n,\n} from "./b.js";\nconst own = 1;\n'
    files = {
        "main.js": main + "console.log(own, ask(), n);\n",
        "in/a.js": 'import { count } from "../b.js";\nconst own = 2;\nexport function ask() {\n'
        "  return own * count;\n}\n",
        "b.js": 'export const count = 3;\nconsole.log("b");\n',
    }
    assert printed_by(joined_script(written(tmp_path, files))) == ["b", "1", "6", "3"]


def test_comments_are_left_out_but_not_the_code_beside_them(tmp_path):
    source = "/**\n * Gone.\n */\n/** @type {number} */ (console.log(1));\n/** Gone. */\nconsole.log(2);\n"
    script = joined_script(written(tmp_path, {"main.js": source}))
    assert printed_by(script) == ["1", "2"]
    assert "Gone" not in script


@pytest.mark.parametrize(
    "line", ["export let count = 0;", "export default 1;", 'import * as b from "./b.js";']
)
def test_a_form_that_cannot_be_joined_is_named(tmp_path, line):
    with pytest.raises(ValueError, match=r"main\.js") as raised:
        joined_script(written(tmp_path, {"main.js": line + "\n"}))
    assert line in str(raised.value)


def test_modules_that_import_each_other_are_refused(tmp_path):
    files = {"main.js": 'import { a } from "./a.js";\n', "a.js": 'import { b } from "./main.js";\n'}
    with pytest.raises(CycleError):
        joined_script(written(tmp_path, files))


def test_style_sheets_are_joined_in_order(tmp_path):
    files = {"all.css": '@import "in/a.css";\nc {}', "in/a.css": '@import "b.css";\na {}', "in/b.css": "b {}"}
    assert joined_style(written(tmp_path, files)) == "b {}\na {}\nc {}"


@pytest.mark.parametrize("path", ["/main.js", "/style.css"])
async def test_the_pages_script_and_style_need_no_further_requests(server, path):
    lines = (await asyncio.to_thread(http_get, server.url + path, {})).read().decode().splitlines()
    assert len(lines) > 1000
    assert not [line for line in lines if line.startswith(("import ", "@import "))]
