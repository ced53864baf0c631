import pytest

from rules.core.scene import span


@pytest.mark.parametrize(
    ("mode", "said"),
    [("story", "14 m · 7 Spaces · 1 Zone"), ("tactical", "14 m · 7 Spaces"), ("cinematic", "14 m · 1 Zone")],
)
def test_t4_a_distance_is_said_in_the_measure_of_the_map(mode, said):
    assert span(14, mode) == said
