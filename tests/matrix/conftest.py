import pytest

from tests.matrix.venue import Venue
from tests.support.matrix import MatrixNetwork


@pytest.fixture
async def venue(synapse, tmp_path):
    async with Venue(MatrixNetwork(synapse, encrypted=True), tmp_path) as opened:
        yield opened


@pytest.fixture
async def plain_venue(synapse, tmp_path):
    async with Venue(MatrixNetwork(synapse, encrypted=False), tmp_path) as opened:
        yield opened
