import pytest

from tests.support.browser import Visitors, chromium
from tests.support.server import LiveServer


@pytest.fixture
async def server(tmp_path):
    async with LiveServer(tmp_path / "tables.db") as server:
        yield server


@pytest.fixture
async def caravan(server):
    return await server.new_table("caravan")


@pytest.fixture
async def visit(server):
    """Opens pages, and fails the test if any logs an error. They close before the server does."""
    async with chromium() as browser:
        visitors = Visitors(browser)
        yield visitors
        assert visitors.unexpected == []
