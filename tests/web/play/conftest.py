"""Here the Guide and the player are those of the `cast`."""

import pytest


@pytest.fixture
def guide(cast, signed_in):
    return signed_in(cast.guide)


@pytest.fixture
def player(cast, signed_in):
    return signed_in(cast.players[0])
