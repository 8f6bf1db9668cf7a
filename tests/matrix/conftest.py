import pytest

from tests.matrix.venue import Venue
from tests.support.matrix import MatrixNetwork, Synapse


@pytest.fixture(scope="session")
def homeserver(tmp_path_factory):
    with Synapse(tmp_path_factory.mktemp("synapse")) as server:
        yield server


@pytest.fixture
async def venue(homeserver, tmp_path):
    async with Venue(MatrixNetwork(homeserver, encrypted=True), tmp_path) as opened:
        yield opened


@pytest.fixture
async def plain_venue(homeserver, tmp_path):
    async with Venue(MatrixNetwork(homeserver, encrypted=False), tmp_path) as opened:
        yield opened
