"""Each fuzz runs briefly with the suite, and at length among the slow tests. FUZZ_SEED picks another run."""

import os
import random

import pytest


def seeded(*names):
    return random.Random(" ".join(map(str, (os.environ.get("FUZZ_SEED", "0"), *names))))


def rounds(briefly, at_length):
    """Gives a test its `rounds`."""
    long = pytest.param(at_length, id="at length", marks=pytest.mark.slow)
    return pytest.mark.parametrize("rounds", [pytest.param(briefly, id="briefly"), long])


def damage(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(data) or 1)
        junk = [b"", b'"', b",", b"\n", b"-", b"9" * 30, b"[", b"null", b"=", b"1e99", rng.randbytes(2)]
        data[at : at + rng.choice((0, 1, 1, 20))] = rng.choice(junk)
    return bytes(data)
