import pytest

from tests.browser.prep.forms import MILL


@pytest.fixture
async def mill(server):
    return await server.new_table(MILL)


@pytest.fixture
async def gm(mill, visit):
    return await visit(mill.gm)


@pytest.fixture
def stored(server, mill):
    """What the GM would see on connecting afresh."""

    async def look():
        return await server.seat(mill.gm)

    return look
