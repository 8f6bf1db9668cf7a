"""Dating messages and measuring lag, with a fake clock."""

from contextlib import closing

import pytest
from pytest import approx

from cluesome_adapters.matrix.client.store import Store
from cluesome_adapters.matrix.connection import Connection
from cluesome_adapters.matrix.crypto.encryption import Encryption
from cluesome_adapters.matrix.messages import inbox
from cluesome_adapters.matrix.rooms.players import Players
from tests.matrix.test_offline import BOT, ROOM, batch, configure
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

    def receipt(self, lag, reading=0):
        """The bot speaks, and Bo's client marks that as read."""
        own = self.message(0, BOT)
        self.connection.handle(batch(own), {}, False)
        stamp = int(1000 * (self.now + lag + reading + self.fast))
        self.now += 2 * lag + reading
        content = {own["event_id"]: {"m.read": {BO: {"ts": stamp}}}}
        news = {"ephemeral": {"events": [{"type": "m.receipt", "content": content}]}}
        self.connection.handle({"rooms": {"join": {ROOM: news}}}, {}, False)


@pytest.fixture
def timeline(tmp_path, monkeypatch):
    with closing(Store()) as store:
        store.open(tmp_path)
        timeline = Timeline(store, tmp_path)
        monkeypatch.setattr(inbox, "time", timeline)
        timeline.connect()
        yield timeline


def test_steady_lag_is_learned_from_earlier_messages_only(timeline):
    assert [timeline.age_of(3), timeline.age_of(3)] == [3, 3]
    assert [lag for _, lag in timeline.link.messages] == [0, 3]


def test_lag_rises_at_once_and_falls_when_most_messages_are_quick_again(timeline):
    lags = []
    for delay in 0.2, 0.4, 0.3, 8, 8, 8, 0.2, 0.2, 0.2:
        assert timeline.age_of(delay) == delay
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


@pytest.mark.parametrize("fast", [60, -60])
def test_a_clock_that_is_a_minute_wrong_is_no_lag_and_hides_none(timeline, fast):
    timeline.fast = fast
    timeline.age_of(0)
    timeline.receipt(0)
    assert (timeline.age_of(0), timeline.lag(BO)) == (0, 0)
    assert (timeline.age_of(8), timeline.lag(BO)) == (8, 8)


@pytest.mark.parametrize("fast", [60, -60])
def test_lag_that_a_wrong_clock_may_hide_is_allowed_for_until_receipts_rule_it_out(timeline, fast):
    timeline.fast = fast
    assert (timeline.age_of(3), timeline.lag(BO)) == (0, 10)
    lags = []
    for reading in 9, 1, 0, 4, 20:
        timeline.receipt(3, reading)
        timeline.age_of(3)
        lags.append(timeline.lag(BO))
    assert lags == [10, 7, 6, 6, 3]


def test_a_clock_that_is_nearly_right_keeps_nobody_waiting(timeline):
    timeline.fast = 1
    assert (timeline.age_of(0), timeline.lag(BO)) == (0, 0)


@pytest.mark.parametrize(("fast", "lag"), [(-10, 0), (10, 0), (60, 3), (-60, 3), (0, 8)])
def test_read_receipts_tell_a_wrong_clock_from_lag(timeline, fast, lag):
    timeline.fast = fast
    timeline.age_of(lag)
    for reading in 9, 0, 4, 20, 1:
        timeline.receipt(lag, reading)
    assert timeline.age_of(lag) == lag


def test_one_slow_reader_invents_no_lag(timeline):
    timeline.fast = 60
    timeline.age_of(0)
    timeline.receipt(0, reading=20)
    assert timeline.age_of(0) == 0


@pytest.mark.parametrize(("before", "after"), [(60, 0), (0, -60), (-60, 0), (0, 60)])
def test_a_clock_that_is_reset_is_followed_by_the_second_message(timeline, before, after):
    timeline.fast = before
    timeline.age_of(0)
    timeline.receipt(0)
    timeline.fast = after
    timeline.age_of(0)
    assert timeline.age_of(0) == 0
    timeline.receipt(0)
    assert timeline.lag(BO) == 0


def test_a_receipt_undoes_one_stamp_from_the_future(timeline):
    timeline.age_of(-10)
    timeline.receipt(0)
    assert timeline.age_of(0) == 0


def test_a_backlog_from_a_server_that_was_down_is_old_but_no_lag(timeline):
    timeline.age_of(0)
    assert [timeline.age_of(delay, after=0.1) for delay in (90, 89, 45)] == [90, 89, 45]
    assert timeline.lag(BO) == 0


@pytest.mark.parametrize("fast", [0, 60, -60])
def test_what_the_bot_missed_is_old_but_no_lag(timeline, fast):
    timeline.fast = fast
    timeline.age_of(0)
    timeline.now += 100
    timeline.connect(timeline.message(12))
    assert (timeline.link.messages[-1][0], timeline.lag(BO)) == (12, 0)
