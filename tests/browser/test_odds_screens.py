import pytest
from playwright.sync_api import expect

from encounters import lifecycle, write
from encounters.models import Encounter
from encounters.read import snapshot
from rules.commands.encounter import Reorder
from rules.commands.sheet import EditSheet
from tests.factories import GuideFactory


def demo(server):
    with server.database():
        encounter = Encounter.objects.filter(status="prepared").order_by("pk").first()
        return GuideFactory(campaign=encounter.campaign), encounter


@pytest.mark.slow
def test_the_forecast_runs_in_another_process_and_can_be_cancelled(server, laptop, axe):
    guide, encounter = demo(server)
    page = laptop(server, guide.user)
    page.goto(f"/c/{guide.campaign_id}/encounters/{encounter.pk}/")
    page.get_by_role("button", name="Run the forecast").click()
    expect(page.locator("#forecast")).to_contain_text("so far", timeout=30_000)
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#forecast")).to_contain_text("then cancelled")
    expect(page.locator("#forecast")).to_contain_text("The heroes win")
    axe(page)
    page.get_by_role("button", name="Add foes").click()
    expect(page.locator("#forecast")).to_contain_text("have changed since")


@pytest.mark.slow
def test_odds_follow_the_choices_and_the_autopilot_waits_for_the_hero(server, laptop, axe):
    guide, encounter = demo(server)
    with server.database():
        order = snapshot(guide.campaign_id).load(encounter.pk).table.order
        write.submit(guide, encounter.pk, Reorder((order[1], *order[3:], order[0], order[2])))
        # As a grappler, the first foe might Restrain and never attack.
        write.submit(guide, encounter.pk, EditSheet(order[3], {}, temperament="brute"))
        lifecycle.begin(guide, encounter.pk, roll=False)
    page = laptop(server, guide.user)
    page.goto(f"/c/{guide.campaign_id}/dashboard/")
    page.locator("#do-melee").click()
    odds = page.locator("#composer .odds")
    expect(odds).to_contain_text("Hit 18%")
    page.locator("#composer .chip", has_text="+3").click()
    expect(odds).to_contain_text("Hit 67%")
    before = odds.inner_text()
    page.locator("#composer .chip", has_text="Power Attack").click()
    expect(odds).not_to_have_text(before, use_inner_text=True)
    axe(page)
    page.locator("#end-turn").click()
    page.get_by_role("button", name="Suggest").click()
    page.get_by_role("button", name="Play it").click()
    expect(page.locator("#ask")).to_contain_text("How do you respond?")
    expect(page.locator("#ask .odds")).to_contain_text("Wounds on average")
    axe(page)
