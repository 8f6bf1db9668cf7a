"""The config files that the program writes itself: a starting one, and the demo's."""

_HEAD = """\
# cluesome-chat. Put your own values in place of the examples, then run:
#   cluesome-chat check --connect

data_dir = "data"              # games and keys; relative to this file
"""

NETWORKS = {
    "irc": """
[connections.irc]
adapter = "irc"
host = "irc.example.org"       # TLS on port 6697, unless you set port and tls
nick = "Cluesome"
realname = "Cluesome bot, run by YOU"
rooms = ["#cluesome"]          # give the bot op there, so that it can voice the players
# sasl_user = "Cluesome"       # to log in to a services account
# sasl_password = "CHANGE-ME"
""",
    "matrix": """
[connections.matrix]
adapter = "matrix"
homeserver = "https://matrix.example.org"
user = "@cluesome:example.org" # an account made for the bot alone
password = "CHANGE-ME"         # or password_env, or password_file
rooms = ["#cluesome:example.org"]  # invite the bot, if the room is private
""",
}


def starting_config(networks: list[str]) -> str:
    return _HEAD + "".join(NETWORKS[network] for network in networks)


def demo_config(auto: bool, seed: int) -> str:
    return f"""
        game = {{ clue_seconds = 0, answer_seconds = 120, judge_seconds = 120 }}
        connections.demo = {{ adapter = "console", auto = {str(auto).lower()}, seed = {seed} }}
    """
