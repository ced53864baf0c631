"""A fighter's armaments and techniques, each with what can be done with it now."""

from collections.abc import Iterator

from msgspec import Struct

from encounters.visibility import TableView
from encounters.visibility.turn import SeenAction
from rules.core.looks import ARMAMENT
from web.render_cache import draw, region, url


class Deed(Struct, frozen=True):
    """An action, offered beside the thing that it is taken with."""

    word: str
    label: str
    cost: str
    url: str
    instant: bool  # There is nothing else to choose, so one tap does it.
    pick: str = ""  # The word that names the thing in the action's form.


def _deeds_with(view: TableView, key: str, actions: list[SeenAction], armament: str) -> Iterator[Deed]:
    for action in actions:
        offer, fields = action.offer, action.offer.form.fields
        options = (option for field in fields if field.style == ARMAMENT for option in field.open)
        if action.useful and (pick := next((one.word for one in options if one.value == armament), "")):
            instant = len(fields) == 1 and not action.look.confirm
            yield Deed(
                offer.word, offer.label, offer.cost, url("act", view.campaign, key, offer.word), instant, pick
            )


def _use_of(view: TableView, key: str, actions: list[SeenAction], technique: str) -> Deed | None:
    offers = (
        action.offer for action in actions if action.offer.source == technique and not action.offer.barred
    )
    offer = next((offer for offer in offers if not offer.word.startswith("item-")), None)
    return (
        Deed(offer.word, "Use", offer.cost, url("act", view.campaign, key, offer.word), False)
        if offer
        else None
    )


def kit_regions(view: TableView, key: str, actions: list[SeenAction]) -> dict[str, str]:
    legal = [action for action in actions if not action.offer.barred]
    turn = view.seen.serial if any(action.offer.form.fields for action in legal) else None
    return view.lasting("kit", key, lambda: _kit_regions(view, key, legal), legal, turn)


def _kit_regions(view: TableView, key: str, actions: list[SeenAction]) -> dict[str, str]:
    kit, reference = view.kit(key), url("reference", view.campaign)
    arms = tuple((arm, tuple(_deeds_with(view, key, actions, arm.key))) for arm in kit.arms)
    techniques = tuple((one, _use_of(view, key, actions, one.slug)) for one in kit.techniques)
    # The turn is named only where it is sent, so that a sheet that waits is not drawn anew each turn.
    timed = view.seen.fighting and any(deed.instant for _, deeds in arms for deed in deeds)
    turn = view.seen.serial if timed else ""
    return {
        **region("kit", draw("play/kit", arms=arms, turn=turn, reference=reference), "panels"),
        **region("techniques", draw("play/techniques", techniques=techniques, reference=reference), "panels"),
        **region("numbers", draw("sheet/numbers", numbers=kit.numbers)),
    }


def kit_in_brief(view: TableView, key: str) -> str:
    """For the Guide, who plays a different fighter every turn."""
    return view.lasting("kit in brief", key, lambda: _in_brief(view, key))


def _in_brief(view: TableView, key: str) -> str:
    kit = view.kit(key)
    return draw(
        "play/kit_in_brief",
        name=view.sight.name(key),
        arms=kit.arms,
        techniques=kit.techniques,
        reference=url("reference", view.campaign),
    )
