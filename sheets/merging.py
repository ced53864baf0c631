"""Forms that never overwrite what they did not change.

Each field is drawn with a hidden `initial-NAME`: the value that its page began with. Build the form from
what is stored now, under the lock that the save takes. Then a field that was left alone takes the stored
value, ticks are merged one by one, and a field that both sides changed is refused once. A field that is
posted without its hidden value is taken as sent.
"""

from typing import Any, Final

from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.safestring import SafeString

QUOTED: Final = 60  # How much of the other person's value an error repeats.


def _as_text(value: object) -> str:
    if isinstance(value, list | tuple):
        return "\n".join(sorted(map(str, value)))
    return "" if value is None else str(value).replace("\r\n", "\n").strip()


class MergingField(forms.BoundField):
    form: "Merging"

    def __init__(self, form: forms.BaseForm, field: forms.Field, name: str) -> None:
        field.show_hidden_initial = False  # Django's own would draw a second input of that name.
        super().__init__(form, field, name)

    def __str__(self) -> SafeString:
        return self.as_widget() + self.hidden_state()

    def hidden_state(self) -> SafeString:
        """For a template that draws the choices itself. `{{ field }}` includes it."""
        if not self._tracked:
            return SafeString()
        return forms.HiddenInput().render(self.html_initial_name, self.stored)

    @property
    def _tracked(self) -> bool:
        return self.form.merges and not (self.is_hidden or self.field.disabled)

    @property
    def stored(self) -> str:
        return self._text(self.initial)

    def _text(self, value: object) -> str:
        tick = isinstance(self.field, forms.BooleanField)
        return _as_text(bool(value) if tick else self.field.prepare_value(value))

    @property
    def _began(self) -> set[str]:
        """There are several if the page saves by itself, and has not heard how its last saves went."""
        data = self.form.data
        if not (self._tracked and isinstance(data, MultiValueDict)):
            return set()
        return set(map(_as_text, data.getlist(self.html_initial_name)))

    @property
    def data(self) -> Any:
        sent, began = super().data, self._began
        if began and isinstance(sent, list):
            was, now = set("\n".join(began).splitlines()), set(self.stored.splitlines())
            return sorted((now | set(sent) - was) - (was - set(sent)))
        return self.field.prepare_value(self.initial) if began == {self._text(sent)} else sent

    def clashes(self, cleaned: object) -> bool:
        began = self._began
        if not began or isinstance(self.data, list):
            return False
        return self.stored not in {*began, self._text(self.data), self._text(cleaned)}

    @property
    def stored_label(self) -> str:
        if isinstance(self.field, forms.BooleanField):
            return "on" if self.initial else "off"
        if isinstance(self.field.widget, forms.Select):
            return {str(key): str(label) for key, label in self.field.widget.choices}.get(self.stored, "")
        return self.stored


class Merging(forms.BaseForm):
    """List it before `Form` or `ModelForm`. What is stored now is the form's `initial`, or its instance."""

    bound_field_class = MergingField

    @property
    def merges(self) -> bool:
        """Something new has nothing to overwrite."""
        return not (isinstance(self, forms.BaseModelForm) and self.instance._state.adding)

    def full_clean(self) -> None:
        self.theirs: dict[str, str] = {}  # By label, the stored values that clashed.
        super().full_clean()
        for field in self if self.is_bound else ():
            assert isinstance(field, MergingField)
            if field.name in self.cleaned_data and field.clashes(self.cleaned_data[field.name]):
                self._refuse(field)

    def _refuse(self, field: MergingField) -> None:
        theirs = field.stored_label
        self.theirs[str(field.label)] = theirs
        now = f"“{theirs[:QUOTED]}{'…' * (len(theirs) > QUOTED)}”" if theirs else "empty"
        self.add_error(
            field.name,
            f"Someone else changed this meanwhile, and it is now {now}. Save again to replace it with yours.",
        )

    def rebase(self, stored: dict[str, Any]) -> None:
        """Merge again with what is stored now, for a form that was built before the lock was taken."""
        self.initial = stored
        self._bound_fields_cache.clear()  # type: ignore[attr-defined]
        vars(self).pop("changed_data", None)
        self.full_clean()


def clash(data: QueryDict, name: str, stored: str) -> str:
    """For a field that is saved by itself: why it is refused, or nothing."""
    form = _Lone(data, initial={name: stored})
    form.fields[name] = forms.CharField(required=False)
    return " ".join(map(str, form[name].errors))


class _Lone(Merging, forms.Form):
    pass


class MergingModelForm(Merging, forms.ModelForm[Any]):
    pass
