"""How long a clock has left. It is a length of time, so that no time zones are needed."""

from cluesome_chat.wording.text import Text, plural

_MINUTE, _HOUR, _DAY = 60, 3600, 24 * 3600


def time_left(seconds: float) -> Text:
    if seconds > 2 * _DAY:
        return plural("About {count} day left.", "About {count} days left.", round(seconds / _DAY))
    if seconds > 2 * _HOUR:
        hours = round(seconds / _HOUR)
        return plural("About {count} hour left.", "About {count} hours left.", hours)
    if seconds > 2 * _MINUTE:
        minutes = round(seconds / _MINUTE)
        return plural("About {count} minute left.", "About {count} minutes left.", minutes)
    return plural("{count} second left.", "{count} seconds left.", max(0, round(seconds)))
