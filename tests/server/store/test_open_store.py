import stat
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rejoinder_server.store import open_store
from rejoinder_server.store.contract import StoreUnfit
from rejoinder_server.store.redis.address import parse_address
from tests.support.logs import log


@pytest.mark.parametrize("location", [None, "", " "])
async def test_with_no_location_the_store_is_a_private_file_in_the_data_folder(
    opened, location, tmp_path, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    store = await opened(location)
    await store.create("inn", log(1))
    await store.back_up()
    [file] = tmp_path.rglob("rejoinder/tables.db")
    assert store.description == f"SQLite at {file}"
    assert {stat.S_IMODE(path.stat().st_mode) for path in [file.parent, *file.parent.rglob("*")]} == {
        0o700,
        0o600,
    }


def test_opening_sqlite_does_not_import_redis(tmp_path):
    program = (
        "import asyncio, sys; from rejoinder_server.store import open_store;"
        "asyncio.run(open_store(sys.argv[1])); print('redis' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program, tmp_path / "t.db"], text=True) == "False\n"


@pytest.mark.parametrize(
    ("location", "advice"),
    [
        ("localhost:6379", "whole URL"),
        ("redis:/:hunter2@localhost", "whole URL"),
        (":memory:", "whole URL"),
        ("postgres://:hunter2@localhost", "starts with redis://"),
        ("redis+ring://localhost", "starts with redis://"),
        ("redis://:hunter2@", "needs a host"),
        ("redis://user:hunter2", "port must be a number"),
        ("redis://localhost:70000", "port must be a number"),
        ("redis://[::1", "needs a host"),
        ("redis://:hunter2/x@localhost", "Percent-encode"),
        ("redis://:hunter2#x@localhost", "Percent-encode"),
        ("redis://:hunter2?x@localhost", "Percent-encode"),
        ("redis://localhost/hunter2", "database number"),
        ("redis://localhost,localhost", "Several Redis hosts"),
        ("redis://localhost?password=hunter2", "does not apply"),
        ("redis://localhost?ssl_ca_certs=ca.pem", "does not apply"),
        ("redis+sentinel://localhost", "master's name"),
        ("redis+cluster://localhost/1", "no database but 0"),
    ],
)
async def test_a_mistyped_location_gets_advice_that_quotes_no_password(location, advice):
    with pytest.raises(StoreUnfit, match=advice) as refusal:
        await open_store(location)
    assert "hunter2" not in str(refusal.value)


def test_a_url_gives_every_part_of_an_address():
    address = parse_address("REDISS+Sentinel://gm:a%2Fb@one, [::1]:7/main/2?sentinel_password=c+d")
    assert (address.kind, address.tls, address.master_name, address.database) == ("sentinel", True, "main", 2)
    assert address.hosts == [("one", 26379), ("::1", 7)]
    assert (address.username, address.password) == ("gm", "a/b")
    assert address.options == {"sentinel_password": "c+d"}


@given(st.sampled_from(["redis", "rediss+sentinel", "redis+cluster"]), *[st.text(":/@?#,[]%1a é")] * 2)
def test_however_a_password_is_typed_it_is_never_shown(scheme, before, after):
    try:
        shown = repr(parse_address(f"{scheme}://:{before}hunter2{after}@localhost/0"))
    except StoreUnfit as refusal:
        shown = str(refusal)
    assert "hunter2" not in shown
