"""Campaigns, seats and tokens."""

import re
from typing import Any, NamedTuple

from django import forms
from django.utils.html import format_html

from rules.core.limits import MAX_NAME
from sheets.merging import Merging
from sheets.models import ApiToken, Campaign, Character, Member, new_token
from sheets.models.fields import one_line
from sheets.text import fold
from web.packs.forms import PackField

RULE_SETS = {
    Campaign.RuleSet.COMBINED: "Everything: dice-pool Exchanges, techniques, Braces and holds.",
    Campaign.RuleSet.BRACES: "The quickest to learn: one die to attack, and Braces to withstand it.",
    Campaign.RuleSet.EXCHANGES: "Both sides commit dice from a pool, with techniques and Reactions.",
}


def rule_set_field(**options: Any) -> forms.ChoiceField:
    choices = [
        (each.value, format_html("{} <small>{}</small>", each.label, pitch))
        for each, pitch in RULE_SETS.items()
    ]
    return forms.ChoiceField(choices=choices, widget=forms.RadioSelect({"class": "tall"}), **options)


def control_field() -> forms.BooleanField:
    return forms.BooleanField(
        label="Add Control",
        required=False,
        help_text="Holds that escalate to a pin, in Braces or Exchanges. Combined always has them.",
    )


class Game(NamedTuple):
    label: str
    pitch: str
    rule_set: str
    fields: str = "heroes"  # The shipped pack that its sheet fields come from.


GAMES = {
    "combined": Game(
        "A bit of everything",
        "Combined: pools of dice, techniques, shields that break and holds that pin. Pick this if unsure.",
        Campaign.RuleSet.COMBINED,
    ),
    "braces": Game(
        "Something quick to learn",
        "Braces: roll one die to attack, and another to shove, grapple or stand fast.",
        Campaign.RuleSet.BRACES,
    ),
    "exchanges": Game(
        "Tactical duels",
        "Exchanges: attacker and defender each commit dice from a pool, with techniques and Reactions.",
        Campaign.RuleSet.EXCHANGES,
    ),
    "sky-and-sea": Game(
        "When Sky and Sea Were Not Named",
        "Braces, with room on the sheet for origin, calling, lore and ideals. Bring your own book.",
        Campaign.RuleSet.BRACES,
        "sky-and-sea",
    ),
}


class NewCampaignForm(forms.Form):
    name = forms.CharField(label="Campaign name", max_length=MAX_NAME, validators=[one_line])
    rule_set = forms.ChoiceField(
        label="Which game do you play?",
        choices=[(key, format_html("{} <small>{}</small>", it.label, it.pitch)) for key, it in GAMES.items()],
        widget=forms.RadioSelect({"class": "tall"}),
        initial="combined",
        help_text="You can change the rules later, under House rules.",
    )
    control = control_field()
    pack = PackField(
        label="Or start from a pack", required=False, help_text="A rule set in it replaces your answer above."
    )


class SettingsForm(Merging, forms.ModelForm[Campaign]):
    # "on" is what a ticked box sends, so a program that ticks one still locks them.
    builds_locked = forms.CharField(
        label="Builds",
        required=False,
        widget=forms.Select(choices=[("", "Open"), ("request", "By request"), ("on", "Locked")]),
        help_text="Open: players change their own heroes. By request: they ask, you approve, and they pay in "
        "experience. Locked: only a Guide can. Unless open, a player’s new hero is a starter build.",
    )

    class Meta:
        model = Campaign
        fields = ["name", "show_odds"]
        labels = {"name": "Campaign name", "show_odds": "Show odds"}
        help_texts = {
            "show_odds": "Players see their chances before they roll.",
        }

    def __init__(self, data: Any = None, *, instance: Campaign) -> None:
        builds = "request" if instance.by_request else "on" if instance.builds_locked else ""
        super().__init__(data, instance=instance, initial={"builds_locked": builds})

    def store(self) -> None:
        builds, campaign = self.cleaned_data["builds_locked"], self.instance
        campaign.builds_locked = builds.lower() not in ("", "false")
        campaign.takes_requests = builds == "request"
        campaign.save(update_fields=[*self.fields, "takes_requests"])


class DeleteForm(forms.Form):
    confirm = forms.CharField(label="Type the campaign’s name to confirm")

    def __init__(self, data: Any = None, *, campaign: Campaign) -> None:
        super().__init__(data)
        self.campaign = campaign

    def clean_confirm(self) -> None:
        if fold(self.cleaned_data["confirm"]) != fold(self.campaign.name):
            raise forms.ValidationError(f"Type “{self.campaign.name}” to delete it.")


def name_is_taken(name: str, campaign_id: int, own_id: int | None = None) -> bool:
    others = Member.objects.filter(campaign=campaign_id).exclude(pk=own_id or 0)
    # Compared here, because SQLite ignores case only in ASCII.
    return name.casefold() in {each.casefold() for each in others.values_list("name", flat=True)}


class TicketForm(forms.Form):
    ticket = forms.RegexField(
        r"^[\w-]{22}$",
        initial=new_token,
        widget=forms.HiddenInput,
        error_messages=dict.fromkeys(["required", "invalid"], "This page is damaged. Open the link again."),
    )


class JoinForm(TicketForm):
    name = forms.CharField(
        label="Your name",
        max_length=MAX_NAME,
        validators=[one_line],
        help_text="Your own, not your hero’s. You pick a hero next.",
        widget=forms.TextInput({"autocomplete": "given-name", "autofocus": True}),
    )


class LinkForm(forms.Form):
    link = forms.CharField(
        label="Paste your invite or seat link",
        max_length=1000,
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none", "autocomplete": "off"}),
    )

    def clean_link(self) -> str:
        """Only the path: the link may name another of this server's addresses, and must lead nowhere else."""
        found = re.search(r"/(join|seat|tv)/[A-Za-z0-9_-]{1,64}", self.cleaned_data["link"])
        if not found:
            raise forms.ValidationError("That is not an invite or a seat link. Copy all of it.")
        return f"{found[0]}/"


class SeatForm(Merging, forms.ModelForm[Member]):
    class Meta:
        model = Member
        fields = ["name", "typed_dice"]
        labels = {"name": "Your name at this table", "typed_dice": "I roll real dice and type them in"}
        help_texts = {"typed_dice": "Otherwise Standfast rolls for you."}

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if "name" in self.changed_data and name_is_taken(name, self.instance.campaign_id, self.instance.pk):
            raise forms.ValidationError("Someone at this table already has that name.")
        return name


class TokenForm(forms.Form):
    label = forms.CharField(label="What will use it?", max_length=MAX_NAME, validators=[one_line])

    def __init__(self, data: Any = None, *, member: Member) -> None:
        super().__init__(data)
        self.member = member

    def clean_label(self) -> str:
        label: str = self.cleaned_data["label"]
        # Also what stops a reloaded page from making a second token.
        if ApiToken.objects.filter(member=self.member, label=label).exists():
            raise forms.ValidationError("You already have a token for that. Revoke it, or use another name.")
        return label


class HeroSeatForm(Merging, forms.ModelForm[Character]):
    class Meta:
        model = Character
        fields = ["player", "lent_to", "benched"]
        labels = {"player": "Belongs to", "lent_to": "Lent to", "benched": "Benched"}

    def __init__(self, data: Any = None, *, hero: Character) -> None:
        super().__init__(data, instance=hero, auto_id=f"hero-{hero.pk}-%s")
        for name in ("player", "lent_to"):
            field = self.fields[name]
            assert isinstance(field, forms.ModelChoiceField)
            field.queryset = Member.objects.filter(campaign=hero.campaign_id)
            field.empty_label = "Nobody"
            field.error_messages["invalid_choice"] = "That person is no longer in this campaign."

    def clean_lent_to(self) -> Member | None:
        borrower: Member | None = self.cleaned_data["lent_to"]
        if borrower and borrower == self.cleaned_data.get("player"):
            raise forms.ValidationError("A hero cannot be lent to their own player.")
        return borrower


class LendForm(forms.Form):
    lent_to = forms.ModelChoiceField(
        Member.objects.none(),
        required=False,
        empty_label="Nobody",
        error_messages={"invalid_choice": "That person is no longer in this campaign."},
    )

    def __init__(self, data: Any = None, *, hero: Character) -> None:
        super().__init__(data, initial={"lent_to": hero.lent_to_id}, auto_id=f"hero-{hero.pk}-%s")
        self.hero, field = hero, self.fields["lent_to"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = Member.objects.filter(campaign=hero.campaign_id).exclude(pk=hero.player_id or 0)
        field.label = f"Lend {hero.name} to"
