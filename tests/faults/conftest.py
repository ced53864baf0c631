import pytest


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.postgres)])
def database_url(request):
    """For `make_server`: runs the test on each database."""
    return request.getfixturevalue("new_postgres_database")() if request.param == "postgresql" else None
