import asyncio

from cluesome_chat.runtime import fast_forward
from cluesome_common import backoff


def test_pauses_double_up_to_the_longest_and_start_afresh_after_a_quiet_time(monkeypatch):
    async def fail_after_working_for(seconds):
        pausing = backoff.Backoff(10, steady=20)
        for working in seconds:
            await asyncio.sleep(working)
            pauses.append(pausing.next_pause())
            await asyncio.sleep(pauses[-1])

    pauses = []
    monkeypatch.setattr(backoff.random, "uniform", max)
    fast_forward.run(fail_after_working_for([0, 1, 0, 0, 0, 19, 21]))
    assert pauses == [1, 2, 4, 8, 10, 10, 1]
