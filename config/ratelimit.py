"""A limit on requests per address, kept in memory so that refusing costs next to nothing."""

import time
from collections.abc import Callable

BURST_SECONDS = 10
MOST_ADDRESSES = 10_000


class RateLimit:
    """A token bucket for each address. A rate of 0 allows everything."""

    def __init__(self, per_second: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.per_second = per_second
        self.clock = clock
        self.buckets: dict[str, tuple[float, float]] = {}

    def allows(self, address: str) -> bool:
        if not self.per_second:
            return True
        now, full = self.clock(), self.per_second * BURST_SECONDS
        tokens, then = self.buckets.pop(address, (full, now))
        tokens = min(full, tokens + (now - then) * self.per_second)
        allowed = tokens >= 1
        self.buckets[address] = (tokens - 1 if allowed else tokens, now)
        if len(self.buckets) > MOST_ADDRESSES:
            del self.buckets[next(iter(self.buckets))]  # The one heard from longest ago.
        return allowed
