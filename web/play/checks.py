"""Making a check, and calling for one."""

from typing import Any, Final

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods
from django_htmx.http import trigger_client_event

from encounters import write
from encounters.visibility import TableView, checks
from encounters.visibility.odds import shows_odds
from rules.commands.checks import DIFFICULTIES, MAX_PURPOSE, CallCheck, MakeCheck
from rules.core.fighter import ACTION_DICE
from rules.core.limits import DEFENCES
from rules.core.refusal import Refusal
from web.access import guide_of
from web.play.fields import chips, ticks, titled
from web.play.odds import odds_markup
from web.play.seat import at_table, command_id, done, refusing, with_fighter
from web.render_cache import url

# A defence is rolled as the action die that comes from the same two attributes.
_DIE_OF: Final = dict(zip(DEFENCES, ACTION_DICE, strict=True))


class _Checking(forms.Form):
    score = forms.ChoiceField(label="Roll")
    difficulty = chips("Difficulty", titled(DIFFICULTIES), initial="standard", required=False)
    purpose = forms.CharField(label="What for", max_length=MAX_PURPOSE, required=False)
    target = forms.ChoiceField(label="Opponent", required=False)
    against = forms.ChoiceField(label="Who rolls", required=False)
    private = forms.BooleanField(label="For the Guide alone", required=False)

    def __init__(self, data: QueryDict | None, view: TableView, fighter: str = "", **initial: Any) -> None:
        super().__init__(data, auto_id="check-%s", initial=initial)
        self.view, scores = view, list(checks.scores(view).items())
        targets: list[tuple[str, Any]] = [("", "Nobody"), *checks.opponents(view, fighter).items()]
        if entries := checks.bestiary(view):
            targets.append(("Bestiary", list(entries.items())))
        for name, choices in (
            ("score", scores),
            ("target", targets),
            ("against", [("", "The same"), *scores]),
        ):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = choices

    @property
    def terms(self) -> dict[str, Any]:
        said = self.cleaned_data
        return {"difficulty": said["difficulty"] or "standard"} | {
            name: said[name] for name in ("purpose", "private")
        }

    def made_by(self, fighter: str) -> MakeCheck:
        said = self.cleaned_data
        outsider = checks.outsider(self.view, said["target"])
        return MakeCheck(
            fighter,
            said["score"],
            "" if outsider else said["target"],
            said["against"] if said["target"] else "",
            said.get("action", False),
            outsider,
            **self.terms,
        )


class CheckForm(_Checking):
    def __init__(self, data: QueryDict | None, view: TableView, fighter: str, **initial: Any) -> None:
        super().__init__(data, view, fighter, **initial)
        if view.viewer.guide and view.seen.fighting:
            self.fields["action"] = forms.BooleanField(label="It takes an action", required=False)


class CallForm(_Checking):
    def __init__(self, data: QueryDict | None, view: TableView) -> None:
        super().__init__(data, view)
        fighters = view.seen.fighters.values()
        heroes = [
            (each.id, each.name) for each in fighters if each.side == "heroes" and each.state == "active"
        ]
        if not heroes:
            raise Refusal("No hero here is active.")
        party = checks.party(view)
        self.fields["whom"] = ticks("Who", heroes, initial=[key for key, _ in heroes if key in party])

    def command(self) -> MakeCheck | CallCheck:
        said = self.cleaned_data
        if not said["target"]:
            return CallCheck(tuple(said["whom"]), said["score"], **self.terms)
        if len(said["whom"]) > 1:
            raise Refusal("An opposed check is for one hero. Tick only them.")
        return self.made_by(said["whom"][0])

    def odds(self) -> str:
        names, whom = self.view.sight.name, self.cleaned_data["whom"]
        return odds_markup((names(key), checks.odds_of_check(self.view, self.made_by(key))) for key in whom)


def _as_shown(form: forms.Form) -> QueryDict:
    """What a form would send if nothing were changed."""
    data = QueryDict(mutable=True)
    for field in form:
        if value := field.value():
            data.setlist(field.name, value if isinstance(value, list) else [value])
    return data


def _seat_view(request: HttpRequest, view: TableView, key: str) -> TableView:
    return view.as_player(key) if "player" in (request.GET.get("as"), request.POST.get("as")) else view


def _check_odds(data: QueryDict, view: TableView, key: str) -> str:
    form = CheckForm(data, view, key)
    return odds_markup([("", checks.odds_of_check(view, form.made_by(key)))]) if form.is_valid() else ""


def _call_odds(data: QueryDict, view: TableView) -> str:
    form = CallForm(data, view)
    return form.odds() if form.is_valid() else ""


def _page(request: HttpRequest, view: TableView, form: forms.Form, **context: Any) -> HttpResponse:
    context |= {"form": form, "campaign": view.campaign, "shows_odds": shows_odds(view)}
    return render(request, "play/check.html", context, status=422 if form.errors else 200)


@require_http_methods(["GET", "POST"])
@refusing
def make_check(request: HttpRequest, campaign_id: int, character_id: int, score: str) -> HttpResponse:
    member, view = with_fighter(request, campaign_id, character_id)
    key = str(character_id)
    view = _seat_view(request, view, key)
    if score not in (scores := checks.scores(view)):
        if score not in _DIE_OF or _DIE_OF[score] not in scores:
            raise Http404
        score = _DIE_OF[score]
    form = CheckForm(request.POST if request.method == "POST" else None, view, key, score=score)
    if form.is_valid():
        try:
            command = form.made_by(key)
            write.submit_for(member, key, command, command_id(request))
            if command.private and not member.is_guide:
                return trigger_client_event(done(), "toast", {"value": "Only the Guide sees that roll."})
            return done()
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return _page(
        request,
        view,
        form,
        heading="Check",
        aside=view.sight.name(key) if view.viewer.guide else "",
        verb="Roll",
        odds=_check_odds(_as_shown(form), view, key),
        odds_url=url("check-odds", campaign_id, key),
    )


@require_GET
@refusing
def odds_of_check(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    view, key = with_fighter(request, campaign_id, character_id).view, str(character_id)
    return HttpResponse(_check_odds(request.GET, _seat_view(request, view, key), key))


@require_http_methods(["GET", "POST"])
@refusing
def call_check(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide_of(request, campaign_id)
    member, view = at_table(request, campaign_id, encounter_id)
    form = CallForm(request.POST if request.method == "POST" else None, view)
    form.initial["score"] = next(iter(checks.scores(view)))
    if form.is_valid():
        try:
            write.submit(member, encounter_id, form.command(), command_id(request))
            return done()
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return _page(
        request,
        view,
        form,
        heading="Call a check",
        verb="Call it",
        odds=_call_odds(_as_shown(form), view),
        odds_url=url("call-odds", campaign_id, encounter_id),
    )


@require_GET
@refusing
def odds_of_call(request: HttpRequest, campaign_id: int, encounter_id: int) -> HttpResponse:
    guide_of(request, campaign_id)
    return HttpResponse(_call_odds(request.GET, at_table(request, campaign_id, encounter_id).view))
