"""The sheet on a phone, on a laptop and on paper."""

import re

import pytest
from playwright.sync_api import expect

from rules.commands.play import Act, EndTurn
from rules.commands.rolls import FreeRoll
from sheets.models import Character
from tests.browser.seats import Screen
from tests.web.play.cast import Cast

pytestmark = pytest.mark.slow

SMALL_TEXT = """() => [...document.querySelectorAll("body :not(svg *)")]
  .filter((one) => one.checkVisibility())
  .filter((one) => [...one.childNodes].some((part) => part.nodeType === 3 && part.data.trim()))
  .filter((one) => parseFloat(getComputedStyle(one).fontSize) < 12).map((one) => one.outerHTML)"""
HERO = {"wields": "dagger club", "techniques": {"parry": 1}}


def test_every_tab_is_legible_and_accessible(server, phone, axe):
    with server.database():
        cast = Cast(ana=HERO, typed=False)
        cast.do(Act(cast.ana, "restrain", (f"target {cast.foe}",)))
    ana = Screen(phone(server, cast.users[1]), cast.url("sheet", cast.ana))
    for tab, region, scheme in zip(
        ("hero", "gear", "log", "play"),
        ("scores", "kit", "log", "latest"),
        ("light", "dark") * 2,
        strict=True,
    ):
        ana.page.emulate_media(color_scheme=scheme)
        expect(ana.page.locator(f"#{region}")).to_be_hidden()
        ana.page.locator(f"#tab-{tab}").dispatch_event("click")
        expect(ana.page.locator(f"#{region}")).to_be_visible()
        assert ana.page.evaluate(SMALL_TEXT) == []
        axe(ana.page)


def test_an_armament_is_acted_on_where_it_is_listed(server, phone):
    with server.database():
        cast = Cast(ana=HERO)
    ana = Screen(phone(server, cast.users[1]), cast.url("sheet", cast.ana))
    club = ana.tab("gear").get_by_role("group", name="With Club")
    club.get_by_role("button", name="Attack").click()
    expect(ana.page.locator('#composer [value="with club"]')).to_be_checked()
    ana.page.keyboard.press("Escape")
    club.get_by_role("button", name="Stow").click()
    ana.shows("kit", "Stowed")


def test_a_question_leaves_the_pools_in_sight(server, phone):
    with server.database():
        cast = Cast()
        cast.do(EndTurn(), Act(cast.foe, "melee", (f"target {cast.ana}",)))
    page = Screen(phone(server, cast.users[1]), cast.url("sheet", cast.ana)).page
    pools, question = (page.locator(region).bounding_box() for region in ("#vitals", "#ask"))
    assert 0 <= pools["y"] < pools["y"] + pools["height"] <= question["y"]


def test_the_log_grows_downward_and_reads_back(server, laptop, axe):
    with server.database():
        cast = Cast(typed=False)
        for number in range(16):
            cast.do(FreeRoll(f"d6 try{number}x", cast.ana))
    page = Screen(laptop(server, cast.users[1]), cast.url("sheet", cast.ana)).page
    page.click("#earlier")
    expect(page.locator("#cards > li").first).to_contain_text("The encounter begins")
    expect(page.locator("#earlier")).to_be_hidden()
    page.get_by_role("button", name="Roll dice").click()
    page.get_by_role("button", name="Roll these").click()
    expect(page.locator("#cards > li").last).to_have_class(re.compile("rolled"))
    expect(page.locator("#cards > li").first).to_contain_text("The encounter begins")
    assert page.evaluate(SMALL_TEXT) == []
    axe(page)


def test_a_hero_with_long_notes_prints_on_one_page(server, laptop):
    with server.database():
        techniques = dict.fromkeys(("parry", "power-attack", "second-wind", "footwork"), 1)
        cast = Cast(ana={**HERO, "techniques": techniques})
        notes = "\n".join(["The ferryman owes us a crossing, and he knows it well."] * 20)
        Character.objects.filter(pk=cast.ana).update(notes=notes + ".", inventory="Rope\nLantern")
    page = laptop(server, cast.users[1])
    page.goto(cast.url("print-character", cast.ana))
    expect(page.locator(".paper")).to_contain_text("ferryman")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
