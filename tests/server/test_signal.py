import gevent

from boomtable.server.backend import Signal


def test_setting_wakes_every_waiter_even_if_it_is_cleared_before_they_run():
    signal = Signal()
    waiters = [gevent.spawn(signal.wait, timeout) for timeout in (None, 60)]
    gevent.sleep(0)

    signal.set()
    signal.clear()

    assert [waiter.get(timeout=60) for waiter in waiters] == [True, True]


def test_a_wait_that_has_ended_is_not_woken_again():
    signal, other = Signal(), Signal()
    timed_out = signal.wait(0)
    gevent.spawn(signal.set)

    assert (timed_out, other.wait(0.01)) == (False, False)
    assert signal.wait()
