import pytest

from tests.encounters.store.party import Party


@pytest.fixture
def party(db):
    return Party()


@pytest.fixture
def committed(transactional_db):
    """A party whose changes are really committed, so that snapshots are cached and screens are woken."""
    return Party()
