"""What a character owns besides armaments, and the party's stash."""

from encounters.visibility import SeenOffer, TableView
from encounters.visibility.belongings import Deeds, belongings_of, stash_of
from encounters.visibility.recap import last_fight
from web.render_cache import draw, region


def belongings_regions(view: TableView, key: str, offers: list[SeenOffer]) -> dict[str, str]:
    deeds, at_camp = Deeds(offers), view.seen.status == "camp"
    owned = view.lasting("belongings", key, lambda: _belongings(view, key, deeds), offers)
    ended = last_fight(view) if at_camp else None
    return {
        **region("belongings", owned, "panels"),
        **region("stash", _stash(view, key, deeds) if view.fighter(key).side == "heroes" else "", "panels"),
        **region("recap", draw("sheet/last_fight", campaign=view.campaign, ended=ended) if ended else ""),
    }


def _belongings(view: TableView, key: str, deeds: Deeds) -> str:
    if (belongings := belongings_of(view, key)) is None:
        return ""
    return draw(
        "sheet/belongings",
        campaign=view.campaign,
        fighter=key,
        mine=view.viewer.controls(key),
        keeps=view.keeps(key),
        coin=belongings.coin,
        coin_deeds=deeds.with_coin(),
        items=tuple((item, deeds.with_item(item.slug)) for item in belongings.items),
        general=deeds.with_anything(),
        inventory=tuple(jottings[1].splitlines()) if (jottings := view.jottings(key)) else (),
    )


def _stash(view: TableView, key: str, deeds: Deeds) -> str:
    lots = tuple((lot, deeds.from_stash(lot.word)) for lot in stash_of(view))
    return (
        draw("sheet/stash", campaign=view.campaign, fighter=key, lots=lots, away=view.seen.fighting)
        if lots
        else ""
    )
