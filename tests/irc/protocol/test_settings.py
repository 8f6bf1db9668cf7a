"""An IRC connection's keys, as operators write them."""

import pytest

from cluesome_adapters.irc.protocol import settings
from cluesome_chat.runtime.config.file import ConfigError, ConfigFile
from cluesome_chat.runtime.config.options import TableOptions


def read(folder, **keys):
    source = ConfigFile(folder / "config.toml", "")
    found = settings.read(TableOptions(source, (), {"host": "irc.test", "rooms": "#a"} | keys))
    source.raise_problems()
    return found


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ({"username": "two words"}, "username: must be one word"),
        ({"user_modes": "+s 16"}, "user_modes: must be mode letters"),
        ({"bind_address": "eth0"}, "bind_address: must be one of"),
        ({"client_cert": "bot.pem", "tls": False}, "client_cert: works only over TLS"),
        ({"client_cert": "bot.pem"}, "client_cert: cannot be used.*unencrypted key"),
        ({"ca_file": "bot.pem"}, "ca_file: cannot be used.*PEM"),
        ({"sasl_user": "bot"}, "or else client_cert"),
        ({"connect_commands": ["AWAY :" + "é" * 300]}, "over 510 bytes"),
        ({"connect_commands": ["AUTH bot pw"], "tls": False}, "unencrypted"),
        ({"nickserv_password": "pw", "tls": False}, "unencrypted"),
    ],
)
def test_a_bad_key_is_named(keys, problem, tmp_path):
    (tmp_path / "bot.pem").touch()
    with pytest.raises(ConfigError, match=problem):
        read(tmp_path, **keys)


@pytest.mark.parametrize(
    "typed", ["PRIVMSG X :LOGIN a pw", "/msg X LOGIN a pw", "/QUOTE PRIVMSG X :LOGIN a pw"]
)
def test_a_connect_command_may_be_written_as_in_a_client_and_stays_hidden(typed, tmp_path):
    found = read(tmp_path, connect_commands=[typed], nickserv_password="pw")
    assert found.connect_commands == ("PRIVMSG X :LOGIN a pw",)
    assert "pw" not in repr(found)
