import pytest
from django.urls import reverse

GUESSED, REAL = "http://192.168.7.2:8000", "http://10.0.0.4:8000"


@pytest.fixture
def invite_after(guide, campaign, settings):
    """Chooses an address, and gives the invite that the QR code then holds."""
    settings.ALLOWED_HOSTS, settings.LAN_URLS = ["*"], [GUESSED, REAL]

    def choose(address):
        form, host = {"do": "address", "address": address}, {"Host": "localhost"}
        guide.post(reverse("change-link", args=[campaign.pk]), form, headers=host)
        page = guide.get(reverse("people", args=[campaign.pk]), headers=host).text
        return page.split('" aria-label="Invite link"')[0].rsplit('value="', 1)[1]

    return choose


def test_the_guide_picks_the_address_for_links(invite_after):
    assert invite_after(REAL).startswith(REAL)


def test_only_one_of_this_servers_addresses_can_be_picked(invite_after):
    assert invite_after("https://elsewhere.example").startswith(GUESSED)
