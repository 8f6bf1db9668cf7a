"""Dating messages and measuring lag, with a fake clock."""

from contextlib import closing

import pytest
from pytest import approx

from cluesome_adapters.matrix.client.store import Store
from cluesome_adapters.matrix.connection import Connection
from cluesome_adapters.matrix.crypto.encryption import Encryption
from cluesome_adapters.matrix.messages import inbox
from cluesome_adapters.matrix.rooms.players import Players
from tests.matrix.test_offline import BOT, batch, configure
from tests.support.link import RecordingLink
from tests.support.matrix import unique

ADA, BO = "@ada:localhost", "@bo:afar"


class Timeline:
    """A connection that is given syncs by hand. Bo's server has a clock that is `fast`."""

    def __init__(self, store, folder):
        self.store, self.link = store, RecordingLink(folder)
        self.now, self.fast = 1_800_000_000.0, 0
        self.link.heard = lambda heard: self.link.messages.append((heard.age, self.lag(BO)))

    def time(self):
        return self.now

    def connect(self, *missed):
        keys = Encryption(None, self.store, BOT, "DEVICE")
        self.connection = Connection(configure()[0], None, self.store, keys, self.link, Players())
        joins = [
            {"type": "m.room.member", "state_key": user, "content": {"membership": "join"}}
            for user in (ADA, BO, BOT)
        ]
        self.connection.handle(batch(*joins, *missed), {}, False)

    def lag(self, user):
        return self.connection.timing.lag(user, self.now)

    def message(self, delay, sender=BO):
        """One that was sent this many seconds ago."""
        return {
            "type": "m.room.message",
            "sender": sender,
            "event_id": unique("$"),
            "origin_server_ts": int(1000 * (self.now - delay + self.fast)),
            "unsigned": {} if sender == BO else {"age": int(1000 * delay)},
            "content": {"msgtype": "m.text", "body": "igloo"},
        }

    def age_of(self, delay, sender=BO, after=10):
        self.now += after
        self.connection.handle(batch(self.message(delay, sender)), {}, False)
        return approx(self.link.messages[-1][0], abs=0.01)


@pytest.fixture
def timeline(tmp_path, monkeypatch):
    with closing(Store()) as store:
        store.open(tmp_path)
        timeline = Timeline(store, tmp_path)
        monkeypatch.setattr(inbox, "time", timeline)
        timeline.connect()
        yield timeline


def test_steady_lag_is_learned_from_earlier_messages_only(timeline):
    assert [timeline.age_of(3), timeline.age_of(3)] == [0, 0]
    assert [lag for _, lag in timeline.link.messages] == [0, 3]


def test_lag_rises_at_once_and_falls_when_most_messages_are_quick_again(timeline):
    lags = []
    for delay in 0.2, 0.4, 0.3, 8, 8, 8, 0.2, 0.2, 0.2:
        timeline.age_of(delay)
        lags.append(timeline.lag(BO))
    assert lags == [0, 0, 0, 8, 8, 8, 8, 8, 0]


def test_lag_is_forgotten_by_the_next_night(timeline):
    timeline.age_of(3)
    timeline.now += 3600
    assert timeline.lag(BO) == 0


def test_a_local_player_has_an_age_by_the_servers_word_and_no_lag(timeline):
    timeline.fast = 60
    assert timeline.age_of(2, ADA) == 2
    assert timeline.lag(ADA) == 0


@pytest.mark.parametrize("fast", [0, 1, -8, 8, -25, 60, -60, -7200])
def test_a_wrong_clock_makes_no_message_seem_old_and_hides_no_sudden_delay(timeline, fast):
    timeline.fast = fast
    assert [timeline.age_of(delay) for delay in (0, 0, 4, 0)] == [0, 0, 4, 0]


@pytest.mark.parametrize("fast", [1, 60, -60])
def test_a_clock_that_cannot_be_lag_keeps_nobody_waiting_until_there_is_some(timeline, fast):
    timeline.fast = fast
    assert (timeline.age_of(0), timeline.lag(BO)) == (0, 0)
    assert (timeline.age_of(8), timeline.lag(BO)) == (8, 8)


@pytest.mark.parametrize(("before", "after", "wrong"), [(0, 60, 0), (60, 0, 5), (0, -60, 5)])
def test_a_clock_that_is_reset_is_followed_within_five_messages(timeline, before, after, wrong):
    timeline.fast = before
    timeline.age_of(0)
    timeline.fast = after
    assert [timeline.age_of(0) for _ in range(7)] == [60] * wrong + [0] * (7 - wrong)


def test_a_backlog_from_a_server_that_was_down_is_old_but_no_lag(timeline):
    timeline.age_of(0)
    delays = range(9000, 0, -1000)
    timeline.connection.handle(batch(*map(timeline.message, delays)), {}, False)
    assert [age for age, _ in timeline.link.messages[1:]] == list(delays)
    assert (timeline.age_of(90), timeline.lag(BO)) == (90, 0)


@pytest.mark.parametrize("sender", [ADA, BO])
def test_what_was_sent_days_ago_is_heard_with_its_true_age(timeline, sender):
    timeline.connect(timeline.message(5 * 86400, sender))
    assert timeline.link.messages == [(5 * 86400, 0)]


@pytest.mark.parametrize("fast", [0, 60, -60])
def test_what_the_bot_missed_is_old_but_no_lag(timeline, fast):
    timeline.fast = fast
    timeline.age_of(0)
    timeline.now += 100
    timeline.connect(timeline.message(12))
    assert (timeline.link.messages[-1][0], timeline.lag(BO)) == (12, 0)
