"""The forms that write a sheet. They hold only the fields that the campaign's rules read."""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

import msgspec
from django import forms
from django.forms import BoundField
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.text import Truncator

from rules import sheet
from rules.commands.base import Command
from rules.commands.belongings import SetCounter, SetSkill
from rules.commands.sheet import MAX_TECHNIQUES, EditSheet
from rules.core.advancement import as_requested
from rules.core.catalog import ATTRIBUTES
from rules.core.events import title
from rules.core.fighter import ACTION_DICE, SIZES, SKILLS, TEMPERAMENTS, Build, Carry, Fighter, Gauge, Known
from rules.core.gear import fits
from rules.core.house import Rules
from rules.core.limits import BUILD_RANGES, DEFENCES, DIE_SIDES, MAX_COUNTER, MAX_NAME, MAX_SKILL
from rules.core.refusal import Refusal
from sheets.catalog.sentences import sentence_for
from sheets.merging import Merging
from sheets.models import Armament, Member, Technique
from sheets.models.catalog import BUILT_IN
from sheets.models.fields import labelled, one_line, within
from sheets.search import labelled_entries
from web.characters.identity_forms import as_columns, as_values, identity_fields
from web.characters.pickers import techniques_heading

LABELS: Final = {"ad": "Action Dice", "md": "Mental Dice", "base_movement": "Movement, m"}
SECTIONS: Final = (
    ("Attributes", "2 is ordinary. A starter hero averages a little under 3.", (*ATTRIBUTES, "vigor")),
    ("Skills", "From 0 to 5. A starter hero averages 2.", SKILLS),
    ("Body", "", ("life", "armor", "ad", "md", "protection", "effort", "base_movement", "size")),
)
SKILL, COUNTER = "skill-", "counter-"  # Before the slug, in the name of a field of the campaign's.
SLOTS: Final[dict[Carry, dict[str, str]]] = {
    "wielded": {"first": "Main hand", "second": "Other hand"},
    "stowed": {"third": "Stowed", "fourth": "Also stowed"},
}


class Section(NamedTuple):
    heading: str
    hint: str
    fields: list[BoundField]


def name_field(label: str = "Name") -> forms.CharField:
    return forms.CharField(
        label=label,
        max_length=MAX_NAME,
        validators=[one_line],
        widget=forms.TextInput({"autocomplete": "off"}),
        error_messages={"required": "Give it a name."},
    )


def number_field(label: str, low: int, high: int, *, required: bool = True) -> forms.IntegerField:
    message = f"Use a whole number from {low} to {high}."
    return forms.IntegerField(
        label=label,
        required=required,
        validators=within(low, high),
        # A phone's numeric keypad has no minus sign.
        widget=forms.NumberInput({"min": low, "max": high, "inputmode": low >= 0 and "numeric"}),
        error_messages={"invalid": message, "required": message},
    )


def _build_field(name: str) -> forms.Field:
    stem, _, part = name.rpartition("_")
    if name == "size":
        return forms.ChoiceField(label="Size", choices=labelled(SIZES))
    if name == "survives":
        return forms.BooleanField(
            label="Rolls to Survive", required=False, help_text="Otherwise it goes down when out of Life."
        )
    if part == "die":
        dice: list[tuple[int | str, str]] = [("", "Derived"), *((sides, f"d{sides}") for sides in DIE_SIDES)]
        return forms.TypedChoiceField(
            label=f"{title(stem)} die", choices=dice, coerce=int, empty_value=None, required=False
        )
    if part == "override":
        field = number_field(f"Set {title(stem)} to", *BUILD_RANGES[name], required=False)
        field.widget.attrs["placeholder"] = "Derived"
        return field
    label = f"{title(stem)} bonus" if part == "bonus" else LABELS.get(name, title(name))
    return number_field(label, *BUILD_RANGES[name])


def _written(fighter: Fighter, rules: Rules) -> dict[str, Any]:
    return {
        "name": fighter.name,
        "temperament": fighter.temperament,
        "breaks": fighter.breaks,
        "boss": fighter.boss,
        **msgspec.structs.asdict(fighter.build),
        **{SKILL + skill.slug: fighter.skills.get(skill.slug, 0) for skill in rules.skills},
        **{COUNTER + counter.slug: fighter.counted(counter)[1] for counter in rules.counters},
    }


class SheetForm(Merging, forms.Form):
    name = name_field()

    def __init__(
        self,
        data: QueryDict | None,
        rules: Rules,
        fighter: Fighter,
        *,
        foe: bool,
        locked: bool = False,
        requesting: bool = False,
    ) -> None:
        """While `requesting`, it shows and edits the numbers that the hero's request asks for."""
        self.rules, self.requesting = rules, requesting
        self.fighter = self._shown(fighter)
        super().__init__(data, initial=_written(self.fighter, rules))
        used = set() if locked else sheet.fields_used(rules) - (set() if foe else {"survives"})
        self.build_names = [name for name in Build.__struct_fields__ if name in used]
        self.fields.update({name: _build_field(name) for name in self.build_names})
        for skill in () if locked else rules.skills:
            self.fields[SKILL + skill.slug] = number_field(skill.name, 0, MAX_SKILL, required=False)
        for counter in () if locked else rules.counters:
            self.fields[COUNTER + counter.slug] = number_field(counter.name, 0, MAX_COUNTER, required=False)
        if foe:
            self.fields["temperament"] = forms.ChoiceField(
                choices=[("", "None"), *labelled(TEMPERAMENTS)],
                required=False,
                help_text="How it fights when it plays itself.",
            )
            self.fields["breaks"] = forms.BooleanField(
                required=False,
                help_text="The autopilot has it flee once half of its side is out of the fight.",
            )
            self.fields["boss"] = forms.BooleanField(required=False, help_text="It stands out in the order.")

    def _shown(self, fighter: Fighter) -> Fighter:
        return as_requested(fighter, self.rules) if self.requesting else fighter

    def _own(self, prefix: str) -> list[BoundField]:
        return self._bound([name for name in self.fields if name.startswith(prefix)])

    def _own_changes(self, prefix: str) -> dict[str, int]:
        """By slug. A field that is left empty stays as it is."""
        typed = ((field.name, self.cleaned_data.get(field.name)) for field in self._own(prefix))
        return {
            name.removeprefix(prefix): n for name, n in typed if n is not None and n != self.initial[name]
        }

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())  # As the rules will store it.

    def sections(self) -> list[Section]:
        found = [Section(heading, hint, self._bound(names)) for heading, hint, names in SECTIONS]
        found[2:2] = [
            Section("Campaign skills", "For checks. 0 is untrained.", self._own(SKILL)),
            Section("Counters", "The most that this sheet holds of each.", self._own(COUNTER)),
        ]
        return [section for section in found if section.fields]

    def overrides(self) -> list[list[BoundField]]:
        pairs = zip(DEFENCES, ACTION_DICE, strict=True)
        rows = [self._bound((f"{name}_bonus", f"{name}_override", f"{die}_die")) for name, die in pairs]
        return [row for row in rows if row]

    def overridden(self) -> bool:
        return any(f.errors or f.value() not in (None, "", 0, "0") for row in self.overrides() for f in row)

    def draft(self) -> Fighter:
        """The fighter as typed so far. A field with an error keeps its old value."""
        fighter = self.fighter.copy()
        if self.is_bound:
            typed = {name: self.cleaned_data[name] for name in self.build_names if name not in self.errors}
            fighter.build = msgspec.structs.replace(fighter.build, **typed)
            fighter.name = self.cleaned_data.get("name", fighter.name)
            fighter.temperament = self.cleaned_data.get("temperament", fighter.temperament)
            fighter.breaks = self.cleaned_data.get("breaks", fighter.breaks)
            fighter.boss = self.cleaned_data.get("boss", fighter.boss)
            fighter.skills |= self._own_changes(SKILL)
            fighter.counters |= {slug: Gauge(0, most) for slug, most in self._own_changes(COUNTER).items()}
        return fighter

    def edit(self, fighter: Fighter) -> Command | None:
        """What to do to the sheet as it is now. Overwriting someone else's change takes a second Save."""
        now = _written(self._shown(fighter), self.rules)
        self.rebase(now)
        if self.errors:
            raise Refusal("Someone else changed this sheet meanwhile, so nothing was saved. See below.")
        for slug, score in self._own_changes(SKILL).items():
            return SetSkill(fighter.id, slug, score)
        for slug, most in self._own_changes(COUNTER).items():
            return SetCounter(fighter.id, slug, maximum=most)
        typed = (name for name in self.cleaned_data if not name.startswith((SKILL, COUNTER)))
        changes = {name: self.cleaned_data[name] for name in typed if self.cleaned_data[name] != now[name]}
        if not changes:
            return None
        name, temperament = changes.pop("name", None), changes.pop("temperament", None)
        breaks, boss = changes.pop("breaks", None), changes.pop("boss", None)
        return EditSheet(fighter.id, changes, name, temperament, breaks=breaks, boss=boss)

    def _bound(self, names: Sequence[str]) -> list[BoundField]:
        return [self[name] for name in names if name in self.fields]


def _in_brief(entry: Technique, member: Member, rules: Rules) -> str:
    """What it does, which a shipped technique says only in its text."""
    does = "" if entry.slug in BUILT_IN else sentence_for(member, entry.to_rules(), rules)
    return does or Truncator(entry.text).chars(160)


class NewSheetForm(SheetForm):
    """It also picks the first gear. The editor adds more."""

    merges = False

    def __init__(
        self,
        data: QueryDict | None,
        rules: Rules,
        fighter: Fighter,
        armaments: Sequence[Armament],
        techniques: Sequence[Technique],
        member: Member,
    ) -> None:
        super().__init__(data, rules, fighter, foe=fighter.side == "foes")
        self._armaments = {entry.slug: entry for entry in armaments}
        self._techniques = {entry.slug: entry for entry in techniques}
        choices = [("", "None"), *((entry.slug, label) for entry, label in labelled_entries(armaments))]
        for carry, slots in SLOTS.items():
            for slot, label in slots.items():
                self.fields[slot] = forms.ChoiceField(label=label, choices=choices, required=False)
            slugs = (c.armament.slug for c in fighter.armaments.values() if c.carry == carry)
            self.initial.update(zip(slots, slugs, strict=False))
        if techniques:
            self.fields["techniques"] = forms.MultipleChoiceField(
                label=techniques_heading(rules),
                choices=[
                    (e.slug, format_html("{} <small>{}</small>", label, _in_brief(e, member, rules)))
                    for e, label in labelled_entries(techniques)
                ],
                initial=list(fighter.techniques),
                required=False,
                widget=forms.CheckboxSelectMultiple({"class": "tall abreast"}),
                help_text="A starter hero knows two or three. Set their Ranks later, in the editor.",
            )

    def ask_identity(self, campaign_id: int, writings: dict[str, Any]) -> None:
        """Add the fields for who this is, beginning with a starter build's `writings`."""
        fields = identity_fields(campaign_id)
        self._writings, self._identity = writings, list(fields)
        self.fields.update(fields)
        self.initial.update(as_values(writings))

    def story(self) -> list[BoundField]:
        return self._bound([name for name in self._identity if name != "calling"])

    def story_has_errors(self) -> bool:
        return any(field.errors for field in self.story())

    def writings(self) -> dict[str, Any]:
        typed = {name: self.cleaned_data[name] for name in self._identity if name in self.data}
        return self._writings | as_columns(typed, self._writings.get("texts", {}))

    def slots(self) -> list[BoundField]:
        return self._bound([slot for slots in SLOTS.values() for slot in slots])

    def draft(self) -> Fighter:
        fighter = super().draft()
        if not self.is_bound:
            return fighter
        fighter.armaments = {}
        for carry, slots in SLOTS.items():
            for slug in filter(None, map(self.cleaned_data.get, slots)):
                carried = fighter.give(self._armaments[slug].to_rules())
                if carry == "wielded" and fits(fighter, carried):
                    carried.carry = carry
        # What the form does not offer, such as a starter's techniques in Braces, is kept.
        picked, had = self.cleaned_data.get("techniques", []), fighter.techniques
        fighter.techniques = {slug: known for slug, known in had.items() if slug not in self._techniques}
        for slug in picked:
            fighter.techniques[slug] = had.get(slug) or Known(technique=self._techniques[slug].to_rules())
        return fighter

    def clean_techniques(self) -> list[str]:
        picked: list[str] = self.cleaned_data["techniques"]
        if len(picked) > MAX_TECHNIQUES:
            raise forms.ValidationError(f"Pick at most {MAX_TECHNIQUES}.")
        return picked
