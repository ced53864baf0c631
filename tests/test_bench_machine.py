"""When the benchmark distrusts its own times."""

import pytest

from bench import __main__ as bench
from bench import machine
from bench.report import at_most


@pytest.mark.parametrize(
    ("stolen", "others", "why"),
    [(0.1, 0.1, ""), (2.5, 0, "the host took 20% of the CPU"), (0, 1, "other programs were using 1.0 cores")],
)
def test_a_disturbance_is_named(stolen, others, why):
    assert machine.disturbance(machine.Clock(10, stolen), others) == why


@pytest.mark.parametrize(
    ("crowding", "results"), [([1, 1, 0, 0], ["missed", "met"]), ([1, 1, 1, 1], ["inconclusive", "met"])]
)
def test_a_disturbed_part_is_repeated_and_only_its_times_are_doubted(
    monkeypatch, tmp_path, crowding, results
):
    rows = [at_most("Work", "time", 9, 5, "ms"), at_most("Work", "size", 1, 5, "KB")]
    monkeypatch.setattr("tests.server.Server.start", lambda server: None)
    monkeypatch.setattr(bench, "_measure", lambda part, server: rows)
    monkeypatch.setattr(machine.Clock, "elapsed", lambda clock: machine.Clock(10, 0))
    monkeypatch.setattr(machine, "others", iter(crowding).__next__)
    assert [row.result for row in bench._run(["action"], 2, tmp_path)] == results
