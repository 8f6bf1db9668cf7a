from types import SimpleNamespace

from cluesome_adapters.matrix.client import backoff


def test_pauses_double_up_to_the_longest_and_start_afresh_after_a_quiet_time(monkeypatch):
    now, pauses, pausing = 0, [], backoff.Backoff(10)
    monkeypatch.setattr(backoff, "time", SimpleNamespace(monotonic=lambda: now))
    for working_seconds in 0, 1, 0, 9, 11, 0:
        pauses.append(pausing.next_pause())
        now += pauses[-1] + working_seconds
    assert pauses == [2, 4, 8, 10, 10, 2]
