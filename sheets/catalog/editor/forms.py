"""The editor's forms: an entry's own fields, with its workings."""

from typing import Any, Final

import msgspec
from django import forms
from django.http import HttpRequest, QueryDict
from django.template.loader import render_to_string

from sheets.catalog.cells import read_text
from sheets.catalog.editor.layout import lay_out
from sheets.catalog.editor.workings import BEGAN, Workings
from sheets.catalog.forms import EntryForm
from sheets.models import Condition, Item, Technique

REDRAW: Final = "redraw"  # A POST with this field saves nothing. Its value is a button's order, or empty.
_TOLD: Final = ("lasting", "kept")  # The entry's own fields that its sentence tells of.


class AbilityForm(EntryForm):
    class Meta:
        model: Any = Technique
        fields: tuple[str, ...] = ("name", "text", "guide_only")
        labels = {"text": "Description", "guide_only": "For the Guide alone", "kept": "Kept when used"}
        help_texts = {"text": "Optional. The rules act only on what you set below."}
        widgets = {"text": forms.Textarea({"rows": 2})}

    class Media:
        css = {"all": ["css/ability-editor.css"]}
        js = ["js/ability-editor.js"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        data: Any = self.data
        self.workings = Workings(self.instance, data if BEGAN in data else None)

    def clean_text(self) -> str:
        return read_text(self.cleaned_data["text"])

    def clean(self) -> dict[str, Any]:
        values, workings = super().clean(), self.workings
        if self.merges:
            workings.merge(self.data.get(BEGAN, ""))
        workings.read({name: values[name] for name in _TOLD if name in values})
        if workings.entry is None or workings.clashes:
            self.add_error(None, "What it does needs another look.")
        elif workings.changed:
            # This also empties the flat columns of a technique that had them.
            for name, value in msgspec.json.decode(
                msgspec.json.encode(msgspec.structs.asdict(workings.entry))
            ).items():
                if name not in ("slug", *self.fields):
                    setattr(self.instance, name, value)
        return values

    @property
    def layout(self) -> dict[str, Any]:
        return lay_out(self.workings)


class ConditionForm(AbilityForm):
    class Meta(AbilityForm.Meta):
        model = Condition
        fields = ("name", "text", "lasting", "guide_only")
        help_texts = AbilityForm.Meta.help_texts | {"name": "It follows “is”, as in Poisoned or Feverish."}


class ItemForm(AbilityForm):
    class Meta(AbilityForm.Meta):
        model = Item
        fields = ("name", "text", "price", "kept", "guide_only")


def is_flat_post(request: HttpRequest, model: type) -> bool:
    """Whether a technique is posted in T10's flat fields, as programs may still do."""
    return model is Technique and request.method == "POST" and BEGAN not in request.POST


def redrawn(row: Any, data: QueryDict) -> str:
    """The workings as they are typed, after a button's order."""
    workings = Workings(row, data)
    workings.edit(str(data[REDRAW]))
    workings.read({name: name in data for name in _TOLD if hasattr(row, name)})
    return render_to_string(
        "catalog/editor/workings.html", {"workings": workings, "layout": lay_out(workings)}
    )
