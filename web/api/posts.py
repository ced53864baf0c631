"""The calls about the Journal. Each view's docstring is its description in the OpenAPI document."""

import datetime
from typing import Annotated, Any, Final, Literal

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from ninja import Query, Router
from pydantic import BaseModel, Field

from encounters import posts
from encounters.visibility import look
from encounters.visibility.evening import evening_of
from encounters.visibility.posts import SeenPost, matching, readable_by, seen_posts
from rules.core.refusal import Refusal
from sheets.limits import MAX_MEMBERS
from sheets.models.posts import MAX_POSTS, MAX_TEXT, MAX_TITLE
from web.api import schemas
from web.api.calls import _READ, _command_id, _member
from web.portraits import portrait_response
from web.posts.recap import recap_text

PAGE: Final = 50

router = Router()

_CONTROLS: Final = r"\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff"
Title = Annotated[str, Field(max_length=MAX_TITLE, pattern=rf"^[^\t\n{_CONTROLS}]*$")]
Prose = Annotated[str, Field(max_length=MAX_TEXT, pattern=rf"^(\r\n|[^{_CONTROLS}])*$")]


class JournalPost(BaseModel):
    id: int
    kind: str = Field(description="entry, handout or line.")
    date: datetime.date
    title: str
    text: str = Field(description="Markdown.")
    author: str
    shared: bool
    readers: list[str] = Field(description="For a Guide, who has a handout that is not shared.")
    picture: str | None = Field(description="The path at which to fetch it, with your token.")


class Seat(BaseModel):
    id: int
    name: str


class Journal(BaseModel):
    posts: list[JournalPost] = Field(description=f"Up to {PAGE}, the latest date first.")
    total: int
    members: list[Seat] = Field(description="Whom a handout's `readers` can name.")


class Recap(BaseModel):
    text: str = Field(description="Markdown. It is empty if there is nothing to tell.")


class Search(BaseModel):
    q: str = Field("", max_length=100, description="Words that must all be there.")
    offset: int = Field(0, ge=0, le=MAX_POSTS)


class Evenings(BaseModel):
    evenings: int = Field(1, ge=1, le=99)


class NewPost(schemas.Command):
    kind: Literal["entry", "handout", "line"] = "entry"
    text: Prose
    title: Title = ""
    date: datetime.date | None = Field(None, strict=False, description="Today, if left out.")
    shared: bool | None = Field(None, description="If left out, true unless there are `readers`.")
    readers: list[schemas.Serial] = Field([], max_length=MAX_MEMBERS, description="For a handout.")
    tv: bool = Field(False, description="For a handout. It is then shared too.")


class PostChange(schemas.Command):
    text: Prose | None = None
    title: Title | None = None
    date: datetime.date | None = Field(None, strict=False)
    was: Prose | None = Field(None, description="If its text is no longer this, the call is refused.")


class Deleted(BaseModel):
    id: int


_FAULTS: Final[dict[int, Any]] = {**_READ, 400: schemas.Error, 409: schemas.Error}


def _told(post: SeenPost) -> JournalPost:
    return JournalPost(
        **{name: getattr(post, name) for name in JournalPost.model_fields if name != "picture"},
        picture=reverse("api:read_post_picture", args=[post.id]) if post.picture else None,
    )


def _one(request: HttpRequest, post_id: int) -> JournalPost:
    member = _member(request)
    return _told(seen_posts(member, readable_by(member).filter(pk=posts.find(member, post_id).pk))[0])


@router.get("", response={200: Journal, **_READ}, operation_id="read_journal")
def read_journal(request: HttpRequest, search: Query[Search]) -> Journal:
    """The entries, handouts and private lines that you may read. `q` searches, and `offset` gives more."""
    member = _member(request)
    found = matching(member, search.q)
    return Journal(
        posts=[_told(post) for post in seen_posts(member, found[search.offset : search.offset + PAGE])],
        total=found.count(),
        members=[Seat(id=seat.pk, name=seat.name) for seat in member.campaign.members.all()],
    )


@router.post("/write", response={200: JournalPost, **_FAULTS}, operation_id="write_post")
def write_post(request: HttpRequest, body: NewPost) -> JournalPost:
    """Write an entry, send the Guide a private line or, as a Guide, show a note as a handout."""
    if body.kind != "handout" and (body.readers or body.tv):
        raise Refusal("Only a handout has readers, or goes on the TV.")
    writing = posts.Writing(
        date=body.date or timezone.localdate(),
        title=body.title,
        text=body.text.replace("\r\n", "\n"),
        shared=not body.readers if body.shared is None else body.shared,
        readers=body.readers,
        on_tv=body.tv,
    )
    return _one(
        request, posts.add(_member(request), body.kind, writing, f"post:{_command_id(request, body)}")
    )


@router.get("/recap", response={200: Recap, **_READ}, operation_id="draft_recap")
def draft_recap(request: HttpRequest, span: Query[Evenings]) -> Recap:
    """A draft of the last evening, or of the last `evenings`, with only what every player knows."""
    evening = evening_of(look(_member(request).campaign_id), span.evenings)
    return Recap(text=recap_text(evening) if evening else "")


@router.post("/{int:post_id}/edit", response={200: JournalPost, **_FAULTS}, operation_id="edit_post")
def edit_post(request: HttpRequest, post_id: int, body: PostChange) -> JournalPost:
    """Change the text, title or date of your entry. A Guide can change shared entries and handouts too."""
    changes = body.model_dump(include={"text", "title", "date"}, exclude_none=True)
    if body.text:
        changes["text"] = body.text.replace("\r\n", "\n")
    posts.reword(_member(request), post_id, changes, body.was, _command_id(request, body))
    return _one(request, post_id)


@router.post("/{int:post_id}/delete", response={200: Deleted, **_FAULTS}, operation_id="delete_post")
def delete_post(request: HttpRequest, post_id: int, body: schemas.Command) -> Deleted:
    """Delete your entry or line. A Guide can delete any that they can read."""
    posts.remove(_member(request), post_id, _command_id(request, body))
    return Deleted(id=post_id)


@router.get("/{int:post_id}/picture", include_in_schema=False)
def read_post_picture(request: HttpRequest, post_id: int) -> HttpResponse:
    return portrait_response(request, posts.find(_member(request), post_id).picture, "image/webp")
