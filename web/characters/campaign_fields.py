"""The Guide's page of the campaign's own text fields, skills and counters."""

from typing import Final

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from encounters.lifecycle import locked_campaign
from rules.core.events import title
from rules.core.limits import MAX_COUNTER
from sheets.merging import MergingModelForm
from sheets.models import Campaign, SheetField
from sheets.models.character import IDENTITY
from sheets.models.sheet_fields import RESERVED
from sheets.text import fold
from web.access import guide_of
from web.characters.sheet_forms import name_field, number_field
from web.play.seat import refusing, whole_number

KINDS: Final = {
    "skill": ("Skills", "Each can be rolled as a check, and can resist an ability."),
    "counter": ("Counters", "Spent and regained in a tap, and an ability can cost one. Luck, say."),
    "text": ("Text fields", "Shown with a hero’s identity, so the party can read them."),
}
REFILLS: Final = (("rest", "A Rest"), ("downtime", "Downtime"), ("never", "Never"))


class FieldForm(MergingModelForm):
    name = name_field()
    maximum = number_field("Maximum", 0, MAX_COUNTER)
    refill = forms.ChoiceField(label="Refilled by", choices=REFILLS)

    class Meta:
        model = SheetField
        fields = ["name", "maximum", "refill"]

    def __init__(self, data: QueryDict | None, field: SheetField) -> None:
        self.key = field.pk or field.kind
        super().__init__(data, instance=field, auto_id=f"%s-{self.key}")
        if field.kind != SheetField.Kind.COUNTER:
            del self.fields["maximum"], self.fields["refill"]
        if not field.pk:
            self.fields["name"].label = "New text field" if field.kind == "text" else f"New {field.kind}"

    def clean_name(self) -> str:
        name, field = " ".join(self.cleaned_data["name"].split()), self.instance
        if fold(name) == fold(field.name):
            return name
        built_in = IDENTITY if field.kind == SheetField.Kind.TEXT else RESERVED
        if fold(name) in {fold(title(word)) for word in built_in}:
            raise forms.ValidationError(f"The rules or the sheet already use “{name}”. Pick another name.")
        for other in SheetField.objects.filter(campaign=field.campaign_id):
            if fold(other.name) == fold(name):
                advice = "It is retired: restore it, and its values return." if other.retired else ""
                raise forms.ValidationError(f"There is already a field called “{other.name}”. {advice}")
        return name


@require_safe
@never_cache
def list_fields(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _page(request, guide_of(request, campaign_id).campaign)


@require_POST
def add(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, kind = guide_of(request, campaign_id).campaign, request.POST.get("kind", "")
    if kind not in KINDS:
        messages.error(request, "A field is a text, a skill or a counter.")
        return redirect("sheet-fields", campaign_id)
    with locked_campaign(campaign_id):
        form = FieldForm(request.POST, SheetField(campaign=campaign, kind=kind))
        if form.is_valid():
            return _done(request, form.save(), "is on every sheet")
    return _page(request, campaign, form)


@require_POST
@refusing
def save(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = guide_of(request, campaign_id).campaign
    with locked_campaign(campaign_id):
        form = FieldForm(request.POST, _posted(request, campaign))
        if form.is_valid():
            return _done(request, form.save(), "is saved")
    return _page(request, campaign, form)


@require_POST
@refusing
def move(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """It names the field to go in front of, so that a repeat moves nothing further."""
    campaign = guide_of(request, campaign_id).campaign
    with locked_campaign(campaign_id):
        field, before = _posted(request, campaign), _posted(request, campaign, "before")
        fields = list(campaign.sheet_fields.all())
        if fields.index(field) > fields.index(before):
            fields.remove(field)
            fields.insert(fields.index(before), field)
        for position, each in enumerate(fields, 1):
            each.position = position
        SheetField.objects.bulk_update(fields, ["position"])
    return _done(request, field, f"comes before {before.name}")


@require_POST
@refusing
def retire(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _done(request, _set_retired(request, campaign_id, True), "is retired. The sheets keep its values")


@require_POST
@refusing
def restore(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _done(request, _set_retired(request, campaign_id, False), "is back, with its values")


def _set_retired(request: HttpRequest, campaign_id: int, retired: bool) -> SheetField:
    campaign = guide_of(request, campaign_id).campaign
    with locked_campaign(campaign_id):
        field = _posted(request, campaign)
        field.retired = retired
        field.save()
    return field


def _posted(request: HttpRequest, campaign: Campaign, name: str = "field") -> SheetField:
    return get_object_or_404(campaign.sheet_fields, pk=whole_number(request.POST.get(name), "A field’s id"))


def _done(request: HttpRequest, field: SheetField, outcome: str) -> HttpResponse:
    messages.success(request, f"{field.name} {outcome}.")
    return redirect(f"{reverse('sheet-fields', args=[field.campaign_id])}#{field.kind}s")


def _page(request: HttpRequest, campaign: Campaign, refused: FieldForm | None = None) -> HttpResponse:
    def form_of(field: SheetField) -> FieldForm:
        return refused if refused and refused.key == (field.pk or field.kind) else FieldForm(None, field)

    fields, sections = list(campaign.sheet_fields.all()), []
    for kind, (heading, hint) in KINDS.items():
        live = [field for field in fields if field.kind == kind and not field.retired]
        neighbours = zip(live, [None, *live], [*live[1:], None], strict=False)
        rows = [(field, form_of(field), previous, following) for field, previous, following in neighbours]
        retired = [field for field in fields if field.kind == kind and field.retired]
        sections.append(
            (kind, heading, hint, rows, form_of(SheetField(campaign=campaign, kind=kind)), retired)
        )
    context = {"campaign": campaign, "sections": sections, "refused": bool(refused)}
    return render(request, "characters/campaign_fields.html", context)
