import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.support.irc import Atheme, Inspircd, IrcNetwork, Ngircd
from tests.support.simulation import Simulation

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # At the default, collecting takes a twentieth of the tests' time.


def pytest_xdist_auto_num_workers(config):
    """Tests on servers mostly wait, so they get more workers than a small machine has cores."""
    return 2 if config.option.markexpr == "not server" else 4


@pytest.fixture(autouse=True)
def _close_simulations():
    yield
    while Simulation.open:
        Simulation.open[0].close()


@pytest.fixture
async def irc(tmp_path):
    with Ngircd(tmp_path / "ngircd") as server:
        yield (network := IrcNetwork(server))
        await network.close()


@pytest.fixture
async def irc_with_services(tmp_path):
    history = '<module name="chanhistory"><module name="ircv3_batch">'
    with Inspircd(tmp_path / "inspircd", history) as server, Atheme(server) as services:
        network = IrcNetwork(server)
        network.services = services
        yield network
        await network.close()


@pytest.fixture(scope="session")
def synapse(tmp_path_factory):
    from tests.support.matrix import Synapse

    with Synapse(tmp_path_factory.mktemp("synapse")) as server:
        yield server


@pytest.fixture(scope="session")
def federation(tmp_path_factory):
    from tests.support.federation import Federation

    with Federation(tmp_path_factory.mktemp("federation")).running() as servers:
        yield servers


@pytest.fixture(scope="session")
def stock_federation(tmp_path_factory):
    from tests.support.federation import Federation

    with Federation(tmp_path_factory.mktemp("federation"), stock_limits=True).running() as servers:
        yield servers


@pytest.fixture
async def matrix(synapse):
    from tests.support.matrix import MatrixNetwork

    yield (network := MatrixNetwork(synapse))
    await network.close()


@pytest.fixture(params=["irc", "matrix"])
def network(request):
    return request.getfixturevalue(request.param)
