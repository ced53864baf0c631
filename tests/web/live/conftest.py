from tests.encounters.store.conftest import committed, party

__all__ = ["committed", "party"]
