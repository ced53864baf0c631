from config import ratelimit


def test_an_address_gets_a_burst_and_then_its_rate():
    now = [0.0]
    limit = ratelimit.RateLimit(2, clock=lambda: now[0])
    assert sum(limit.allows("a") for _ in range(50)) == 20
    assert limit.allows("b")
    now[0] += 3
    assert sum(limit.allows("a") for _ in range(50)) == 6


def test_a_rate_of_zero_is_no_limit():
    limit = ratelimit.RateLimit(0)
    assert all(limit.allows("a") for _ in range(50))


def test_only_recent_addresses_are_remembered(monkeypatch):
    monkeypatch.setattr(ratelimit, "MOST_ADDRESSES", 2)
    limit = ratelimit.RateLimit(1)
    for address in "abac":
        limit.allows(address)
    assert list(limit.buckets) == ["a", "c"]
