import pytest

from tests.contract.tcp import TcpNetwork
from tests.contract.venues import IrcVenue, MatrixVenue, TcpVenue
from tests.support.quirks import Quirks

VENUES = {"irc": IrcVenue, "matrix": MatrixVenue, "quirky": MatrixVenue, "tcp": TcpVenue}


@pytest.fixture
async def tcp():
    yield (network := TcpNetwork())
    await network.close()


@pytest.fixture
async def quirky(matrix):
    """Synapse, with the bot behind a proxy that imitates other homeservers."""
    async with Quirks(matrix.server) as proxy:
        matrix.homeserver = proxy.url
        yield matrix


@pytest.fixture(params=VENUES)
def kind(request):
    return request.param


@pytest.fixture
def adapter_class(kind):
    return VENUES[kind].adapter_class


@pytest.fixture
def network(request, kind):
    return request.getfixturevalue(kind)


@pytest.fixture
async def venue(kind, network, tmp_path):
    return await VENUES[kind](network, tmp_path).open()


@pytest.fixture
async def link(venue):
    async with venue.running() as link:
        yield link
        assert not link.task.done(), link.task.exception()
