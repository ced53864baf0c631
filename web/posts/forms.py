"""The forms for an entry, a handout and a private line."""

import hashlib
import secrets
from typing import Any, Final

from django import forms
from django.utils import timezone

from encounters import map_pictures
from encounters.posts import Writing
from sheets import pictures
from sheets.merging import Merging
from sheets.models import Member, Post
from sheets.models.fields import one_line, printable
from sheets.models.posts import MAX_LINE, MAX_TEXT, MAX_TITLE
from web.characters.texts import TextField


def _text(label: str, limit: int, rows: int) -> TextField:
    field = TextField(
        label=label,
        required=False,
        max_length=limit,
        validators=[printable],
        widget=forms.Textarea({"rows": rows, "dir": "auto"}),
        help_text=f"Up to {limit:,} characters of Markdown: **bold**, *italic*, - lists.",
    )
    del field.widget.attrs["maxlength"]  # A browser would cut a long paste short without a word.
    return field


class PostForm(Merging, forms.Form):
    once = forms.SlugField(
        max_length=64, required=False, widget=forms.HiddenInput, initial=lambda: secrets.token_hex(12)
    )

    def __init__(self, member: Member, post: Post | None, *data: Any, **options: Any) -> None:
        super().__init__(*data, **options)
        self.member, self.post = member, post

    @property
    def merges(self) -> bool:
        return self.post is not None

    @property
    def command_id(self) -> str:
        """The same form with other words in it is no repeat."""
        said = repr([self.member.pk, *self.cleaned_data.values()])
        return f"post:{hashlib.sha256(said.encode()).hexdigest()}" if self.cleaned_data["once"] else ""

    @property
    def receipt(self) -> str:
        return "Saved."

    def writing(self, picture: str | None) -> Writing:
        raise NotImplementedError


class LineForm(PostForm):
    text = _text("Only the Guide reads this", MAX_LINE, 4)

    @property
    def receipt(self) -> str:
        return "Sent to the Guide."

    def writing(self, picture: str | None) -> Writing:
        return Writing(date=timezone.localdate(), text=self.cleaned_data["text"])


class _DatedForm(PostForm):
    title = forms.CharField(max_length=MAX_TITLE, required=False, validators=[one_line])
    text = _text("Text", MAX_TEXT, 12)
    date = forms.DateField(initial=timezone.localdate, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))

    def __init__(self, member: Member, post: Post | None, *data: Any, **options: Any) -> None:
        super().__init__(member, post, *data, **options)
        if post:
            self.initial = {"title": post.title, "text": post.text, "date": post.date}

    @property
    def written(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("title", "text", "date")}


class EntryForm(_DatedForm):
    private = forms.BooleanField(label="Private: only I can read it", required=False)

    def __init__(self, member: Member, post: Post | None, *data: Any, **options: Any) -> None:
        super().__init__(member, post, *data, **options)
        if post and post.author_id != member.pk:
            del self.fields["private"]
        elif post:
            self.initial = {**self.initial, "private": not post.shared}

    def writing(self, picture: str | None) -> Writing:
        return Writing(**self.written, shared=not self.cleaned_data.get("private"))


class HandoutForm(_DatedForm):
    field_order = ("title", "picture", "no_picture", "text", "to", "date")

    text = _text("Note", MAX_TEXT, 5)
    picture = forms.FileField(
        required=False,
        help_text=f"{pictures.KINDS}, up to {map_pictures.MAX_MEGABYTES} MB "
        f"and {pictures.MAX_MEGAPIXELS} megapixels.",
        widget=forms.FileInput({"accept": pictures.ACCEPT}),
    )
    no_picture = forms.BooleanField(label="Remove its picture", required=False)
    to = forms.MultipleChoiceField(
        label="Show it to",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Tick nobody to keep it for later. What is on the TV goes in everyone’s Journal.",
    )

    def __init__(self, member: Member, post: Post | None, *data: Any, **options: Any) -> None:
        super().__init__(member, post, *data, **options)
        players = member.campaign.members.filter(role=Member.Role.PLAYER).values_list("pk", "name")
        to = self.fields["to"]
        assert isinstance(to, forms.MultipleChoiceField)
        to.choices = [("everyone", "Everyone"), ("tv", "The TV"), *players]
        if not (post and post.picture):
            del self.fields["no_picture"]
        if post:
            ticks = {"everyone": post.shared, "tv": post.campaign.post_on_tv == post.pk}
            readers = post.readers.filter(role=Member.Role.PLAYER).values_list("pk", flat=True)
            self.initial = {**self.initial, "to": [*filter(ticks.get, ticks), *map(str, readers)]}

    @property
    def receipt(self) -> str:
        return "Saved." if self.cleaned_data["to"] else "Kept for later. No player sees it yet."

    def writing(self, picture: str | None) -> Writing:
        to = self.cleaned_data["to"]
        return Writing(
            **self.written,
            shared="everyone" in to,
            on_tv="tv" in to,
            readers=[int(key) for key in to if key.isdecimal()],
            picture=picture or ("" if self.cleaned_data.get("no_picture") else None),
        )


FORMS: Final[dict[str, type[PostForm]]] = {"entry": EntryForm, "handout": HandoutForm, "line": LineForm}
