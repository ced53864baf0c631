import pytest

from encounters import lifecycle
from rules.abilities.reading import read_item
from rules.core.house import Rules
from sheets.models import Item
from tests.web.api.conftest import Bot
from tests.web.play.cast import Cast
from tests.web.play.test_abilities_in_play import teach


@pytest.fixture
def cast(db):
    return Cast("braces", typed=False)


def use(bot, cast, action, *words):
    turn = bot.table(cast.fight)["turn"]
    bot.post(cast.fight, "act", fighter=cast.ana, action=action, words=list(words), turn=turn)


def test_a_bot_uses_an_ability(cast):
    word = teach(cast, cast.ana, targets={"who": "any", "range": 50}, effects=[{"harm": 9}])
    use(Bot(cast.players[0]), cast, word, f"target {cast.foe}")
    assert cast[cast.foe].spent.life


def test_a_bot_uses_up_an_item(cast):
    draught = {"slug": "plum", "name": "Plum", "action": "small", "effects": [{"heal": 2}]}
    with lifecycle.locked_campaign(cast.campaign.pk):
        Item.from_rules(read_item(draught, Rules()), campaign=cast.campaign).save()
    bot, slug = Bot(cast.players[0]), Item.objects.get(name="Plum").slug
    bot.post(cast.fight, "items", fighter=cast.ana, item=slug, change=2)
    use(bot, cast, f"item-{slug}")
    assert cast[cast.ana].items[slug].quantity == 1
