"""One encounter's page: who is in it and how they start. It works the same in the middle of a fight."""

from typing import Any, Final, NamedTuple

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache

from encounters.lifecycle import locked_campaign
from encounters.models import Encounter
from encounters.visibility import SeenFighter, look
from encounters.visibility.forces import Deed, deeds, pacing
from encounters.visibility.roster import Placed, Roster, roster_of
from rules.core.fighter import Secrecy
from rules.core.limits import MAX_FIGHTERS, MAX_NAME
from rules.core.scene import FARTHEST
from sheets.models import Campaign, Character, Member
from sheets.search import labelled_entries
from sheets.text import natural
from web.access import guide_of
from web.characters.sheet_forms import name_field, number_field
from web.characters.texts import TextsForm, text_field
from web.following import render_followed
from web.form_pages import form_page

SECRECY: Final[dict[Secrecy, str]] = {
    "rough": "Rough condition",
    "full": "Every number",
    "disguised": "A disguise",
    "hidden": "Nothing: hidden",
}
MAX_LISTED: Final = 30  # Each row has its own list, so a huge fight's page would grow with the square.


class DetailsForm(TextsForm):
    name = name_field()
    notes = text_field("Notes", rows=6, help_text="Only Guides see these.")


class FoesForm(forms.Form):
    count = number_field("How many", 1, MAX_FIGHTERS)
    foe = forms.TypedChoiceField(coerce=int, error_messages={"invalid_choice": "Choose a foe from the list."})
    secrecy = forms.ChoiceField(
        label="Players see", choices=[("", "Its default"), *SECRECY.items()], required=False
    )

    side = forms.ChoiceField(choices=[("foes", "Foes"), ("heroes", "Allies of the heroes")], required=False)
    order = forms.ChoiceField(
        label="In the order", choices=[("group", "As one group"), ("alone", "Each alone")], required=False
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign, grouping: bool = True) -> None:
        super().__init__(data, initial={"count": 1, "order": "group" if grouping else "alone"})
        entries = Character.objects.bestiary_for(campaign).only("name", "campaign")
        listed = sorted(entries, key=lambda entry: (not entry.campaign_id, natural(entry.name)))
        self.entries = [(entry.pk, label) for entry, label in labelled_entries(listed)]
        self.fields["foe"].choices = self.entries  # type: ignore[attr-defined]

    def grouped(self) -> bool | None:
        return {"group": True, "alone": False}.get(self.cleaned_data["order"])


class Row(NamedTuple):
    character: Character
    fighter: Placed
    seen: SeenFighter
    fight: str  # The other fight that a hero is in.
    deeds: tuple[Deed, ...]
    group: str  # Its first member's name.
    others: list[tuple[str, str]]  # Whom they could be grouped with: the ids, and a name.


@form_page
@never_cache
def prepare(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide = guide_of(request, campaign_id)
    details = DetailsForm(None, load_roster(guide, encounter_id).encounter)
    if request.method == "POST":
        with locked_campaign(campaign_id):
            details = DetailsForm(request.POST, get_object_or_404(Encounter, pk=encounter_id))
            if details.save():
                if "HX-Request" in request.headers:
                    return details.confirm(request)
                messages.success(request, "Saved.")
                return redirect("prepare", campaign_id, encounter_id)
    return render_followed(
        request, "prepare/encounter.html", roster_context(guide, encounter_id) | {"details": details}
    )


def load_roster(guide: Member, encounter_id: int) -> Roster:
    roster = roster_of(look(guide.campaign_id, guide).table(encounter_id))
    if roster.encounter.is_camp:
        raise Http404
    return roster


def _groups(fighters: dict[str, SeenFighter]) -> dict[str, list[SeenFighter]]:
    """The foes and allies, with each who is in no group as a group of one."""
    groups: dict[str, list[SeenFighter]] = {}
    for each in fighters.values():
        if each.ally or each.side == "foes":
            groups.setdefault(each.group or each.id, []).append(each)
    return groups


def _others(groups: dict[str, list[SeenFighter]], fighter: SeenFighter) -> list[tuple[str, str]]:
    own = fighter.group or fighter.id
    return [
        (",".join(each.id for each in group), group[0].name + ("’s group" if group[1:] else ""))
        for key, group in groups.items()
        if own in groups and key != own and group[0].side == fighter.side
    ][:MAX_LISTED]


def roster_context(guide: Member, encounter_id: int, form: FoesForm | None = None) -> dict[str, Any]:
    now = look(guide.campaign_id, guide)
    view = now.table(encounter_id)
    roster, seen = roster_of(view), view.seen
    heroes = {key: row for key, row in now.heroes.items() if not row.archived}
    others = [roster_of(fight) for fight in now.fights if fight.encounter != encounter_id]
    elsewhere = {key: other.encounter.name for other in others for key in other.fighters}
    absent = [(row, elsewhere.get(key, "")) for key, row in heroes.items() if key not in roster.fighters]
    groups = _groups(seen.fighters)
    return {
        "campaign": guide.campaign,
        "encounter": roster.encounter,
        "roster": roster,
        "open": roster.encounter.status != "ended",
        "story": roster.mode == "story",
        "rows": [
            Row(
                roster.fighters[key].character,
                roster.fighters[key],
                fighter,
                elsewhere.get(key, ""),
                deeds(view, key),
                groups[fighter.group][0].name if fighter.group in groups else "",
                _others(groups, fighter),
            )
            for key, fighter in seen.fighters.items()
        ],
        "absent": absent,
        "ready": [str(row.pk) for row, fight in absent if not (fight or row.benched or row.state == "dead")],
        "foes_form": form or FoesForm(None, guide.campaign, roster.grouping),
        "unasked": pacing(view).unasked,
        "players": [member for member in now.members.values() if not member.is_guide],
        "secrecies": SECRECY.items(),
        "farthest": FARTHEST,
        "longest_alias": MAX_NAME - 4,
    }
