"""One connection to the network: a person's, or the bot's own."""

from attrs import Factory, define


@define(eq=False)
class Member:
    nick: str
    mask: str
    account: str = ""
    id: str = ""
    rooms: dict[str, set[str]] = Factory(dict)  # Their modes in each.
    last_spoke: int = 0  # Higher is later, and 0 is never.
    asked_to_log_in: int = 0
