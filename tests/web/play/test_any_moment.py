"""At any moment of random play, every screen draws, and whatever is on it can be pressed."""

from collections import Counter
from contextlib import suppress

import pytest
from django.test import Client
from django.urls import reverse

from encounters import lifecycle, write
from encounters.store import cache, draft
from encounters.visibility import CampaignView, viewer_of
from rules.commands.encounter import EndEncounter, Join
from rules.commands.scene import SetMode
from rules.core.refusal import Refusal
from sheets.models import ApiToken, Technique
from tests.encounters.store.party import Party
from tests.fuzzing import rounds, seeded
from tests.rules.random_play import CONFIGURATIONS, CUSTOM, random_fighter, random_move, random_ruling
from tests.starter import install_starter
from tests.web.site.crawl import Page
from web import screens

MODES = ("story", "tactical", "story", "cinematic")


class Table:
    def __init__(self, rng, rules, mode):
        self.rng, self.party = rng, Party(rules.name)
        party = self.party
        party.change(party.campaign, control=rules.control)
        party.change(party.ann, typed_dice=True)
        cast = [party.warden, party.archer]
        for name, player in (("Cal", party.ann), ("Dee", party.bo)):
            made = lifecycle.create_character(party.guide, random_fighter(rng, name, "heroes"), player=player)
            cast.append(str(made.pk))
        self.fight = party.prepare(cast, 1)
        for name in ("Ogre", "Imp"):
            entry = lifecycle.create_character(party.guide, random_fighter(rng, name, "foes"), "bestiary")
            lifecycle.add_foes(party.guide, self.fight, entry.pk, 1, secrecy=rng.choice(("rough", "full")))
        party.rule(self.fight, SetMode(mode))
        self.clients, self.replies = {}, Counter()
        for member in (party.guide, party.ann, party.bo):
            token = ApiToken.issue(member, "Bot")[1]
            self.clients[member] = Client(headers={"Authorization": f"Bearer {token}", "HX-Request": "true"})
            self.clients[member].force_login(member.user, "django.contrib.auth.backends.ModelBackend")

    def draw(self):
        """Every screen, and what the one who must act can press."""
        party, now = self.party, self.party.now
        cache._keep(now)  # A test never commits, which is when a snapshot is kept.
        screens.regions(CampaignView(now, viewer_of(now, None)), "table", 0)
        table = now.load(self.fight).table
        busy = table.stack[-1].fighter if table.stack else table.turn
        views = [(party.guide, "dashboard", self.fight)]
        for member in (party.ann, party.bo):
            views += [(member, "sheet", int(key)) for key in sorted(viewer_of(now, member).own)]
        shown = [
            (who, key, screens.regions(CampaignView(now, viewer_of(now, who)), kind, key))
            for who, kind, key in views
        ]
        who, _, regions = self.rng.choice([shown[0], *(each for each in shown if str(each[1]) == busy)])
        return self.clients[who], regions["ask"] + regions["now"]

    def press(self, client, markup):
        rng, here = self.rng, (self.party.campaign.pk, self.fight)
        assert client.get(f"/api/v1/encounters/{self.fight}").status_code in (200, 404)
        cell = f"{rng.randint(0, 12)},{rng.randint(0, 8)}"
        client.get(reverse("map-cell", args=here), {"cell": cell})
        page = Page("/", markup)
        if opens := [link for link in page.links if "/do/" in link or "/suggest/" in link]:
            page.feed(client.get(rng.choice(opens)).text)
        if page.forms and rng.random() < 0.6:
            form = rng.choice([page.forms[-1], rng.choice(page.forms)])
            sent = form.values | (rng.choice(form.buttons) if form.buttons else {})
            before = self.party.now.campaign.revision
            status = client.post(form.url, sent).status_code
            assert (status, self.party.now.campaign.revision > before) in ((204, True), (409, False))
            self.replies[status] += 1

    def play(self):
        table, rng = self.party.table(self.fight), self.rng
        command = random_ruling(rng, table) if rng.random() < 0.1 else random_move(rng, table)
        if command and not isinstance(command, Join | EndEncounter):
            with suppress(Refusal):
                write.submit(self.party.guide, self.fight, command)


@rounds(1, 4)
@pytest.mark.parametrize("configuration", CONFIGURATIONS)
def test_every_screen_draws_and_its_buttons_work(db, monkeypatch, configuration, rounds):
    install_starter()
    for technique in CUSTOM:
        Technique.from_rules(technique).save()
    for number in range(rounds):
        rng = seeded(configuration, number)
        monkeypatch.setattr(draft, "throw", lambda sides, rng=rng: rng.randint(1, sides))
        table = Table(rng, CONFIGURATIONS[configuration], MODES[number % len(MODES)])
        for _ in range(15 if rounds == 1 else 70):
            table.press(*table.draw())
            table.play()
        # A form is sent as it was drawn, so one that needs a choice or typed dice may be refused.
        assert table.replies[204] > table.replies[409], table.replies
    cache.clear()
