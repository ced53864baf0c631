import time

import pytest

from encounters.models import Encounter
from tests.factories import GuideFactory


@pytest.mark.postgres
def test_any_web_worker_can_watch_and_cancel_a_forecast(make_server, new_postgres_database):
    server = make_server("--workers", "2", database_url=new_postgres_database()).start()
    with server.database():
        encounter = Encounter.objects.filter(status="prepared").order_by("pk").first()
        guide = GuideFactory(campaign=encounter.campaign)
    address = f"/c/{guide.campaign_id}/encounters/{encounter.pk}/forecast/"
    client = server.client(guide.user)
    client.headers["Connection"] = "close"  # So that each request may reach either worker.
    assert {client.post(f"{address}start/").status_code for _ in range(4)} == {200}
    assert len(list((server.data / "forecasts").glob("*.json"))) == 1
    for _ in range(300):
        if "so far" in client.get(address).text:
            break
        time.sleep(0.1)
    client.post(f"{address}cancel/")
    assert all("then cancelled" in client.get(address).text for _ in range(6))
