"""Waiting on a condition. The timeout is only there to end a test that has already failed."""

import time


def wait_until(condition, timeout_s=30):
    """The condition's first true value."""
    give_up = time.monotonic() + timeout_s
    while not (value := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"Still not true after {timeout_s} s.")
        time.sleep(0.02)
    return value
