import pytest
from django.template import Context, Template

from sheets.models import Campaign
from web.people.links import origins

LAN, PUBLIC = "http://192.168.1.5:8000", "https://table.example"


@pytest.mark.parametrize(
    ("host", "public", "lan", "expected"),
    [
        ("localhost:8000", "", [], ["http://localhost:8000"]),
        ("127.0.0.1:8000", "", [LAN], [LAN]),
        ("[::1]:8000", PUBLIC, [LAN], [PUBLIC, LAN]),
        ("192.168.1.5:8000", PUBLIC, [LAN], [LAN, PUBLIC]),
        ("table.example", PUBLIC, [], [PUBLIC]),
    ],
)
def test_links_use_an_address_that_others_can_reach(rf, settings, host, public, lan, expected):
    settings.ALLOWED_HOSTS, settings.PUBLIC_URL, settings.LAN_URLS = ["*"], public, lan
    assert origins(rf.get("/", headers={"Host": host})) == expected


def test_a_qr_code_is_drawn_only_if_a_phone_could_follow_it(settings):
    def draw():
        context = Context({"campaign": Campaign(invite_token="abc")})
        return Template("{% load links %}{% invite_link campaign %}").render(context)

    assert "--lan" in draw()
    assert "<svg" not in draw()
    settings.LAN_URLS = [LAN]
    assert f"{LAN}/join/abc/" in draw()
    assert "<svg" in draw()
    assert "style=" not in draw()
