import pytest

from cluesome_adapters.irc import adapter, check
from cluesome_adapters.irc.channels import channel
from cluesome_adapters.irc.session import services


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch, request):
    monkeypatch.setattr(channel, "VOICE_REST_SECONDS", 0)
    monkeypatch.setattr(channel, "WELCOME_SECONDS", 0)
    if not request.node.get_closest_marker("server"):  # Real services do take their time.
        monkeypatch.setattr(check, "OP_SECONDS", 0)
        monkeypatch.setattr(services, "REGAIN_SECONDS", 0)
        monkeypatch.setattr(adapter, "COMMANDS_SECONDS", 0)
