"""Writing in the campaign's Journal, and showing handouts. It is not play, so it is never undone."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Count, Q, Sum
from django.db.models.functions import Length
from django.http import Http404

from encounters.store.draft import Draft
from encounters.store.transaction import locked_campaign, member_change
from encounters.visibility.posts import may_edit, may_remove, readable_by
from rules.core.refusal import Refusal
from sheets.models import Campaign, Member, Post, new_token
from sheets.models.posts import MAX_LINE, MAX_PICTURES, MAX_POSTS, MAX_WRITTEN


@dataclass(frozen=True, kw_only=True)
class Writing:
    date: date
    title: str = ""
    text: str = ""
    shared: bool = False
    # The rest is for handouts.
    readers: Collection[int] = ()
    on_tv: bool = False  # Anyone can look at the TV, so what is on it is shared.
    picture: str | None = None  # From `stored_picture`. None keeps the one that is there.


def picture_name() -> str:
    return f"handouts/{new_token()}.webp"


@contextmanager
def stored_picture(picture: bytes | None) -> Iterator[str | None]:
    """Its name in the storage. The file stays only if a post has it when the block ends."""
    name = default_storage.save(picture_name(), ContentFile(picture)) if picture else None
    try:
        yield name
    finally:
        if name and not Post.objects.filter(picture=name).exists():
            default_storage.delete(name)


def add(member: Member, kind: str, writing: Writing, command_id: str = "") -> int:
    """Returns the post's id."""

    def work(draft: Draft) -> None:
        if kind == Post.Kind.LINE and member.is_guide:
            raise Refusal("A private line goes from a player to the Guide. Show a handout to one player.")
        post = Post(campaign_id=member.campaign_id, kind=kind, author=member)
        _store(post, writing)
        draft.made = post.pk

    made = member_change(member, work, command_id, guide_only=kind == Post.Kind.HANDOUT)
    assert made is not None
    return made


@contextmanager
def editing(member: Member, post_id: int) -> Iterator[Post]:
    """The post as it is stored, under the campaign's lock, for `revise`."""
    with locked_campaign(member.campaign_id):
        yield editable(member, post_id)


def editable(member: Member, post_id: int) -> Post:
    if not may_edit(member, post := find(member, post_id)):
        raise PermissionDenied("That is not yours to change.")
    return post


def revise(post: Post, writing: Writing) -> None:
    old_picture = post.picture
    _store(post, writing)
    if old_picture and old_picture != post.picture:
        transaction.on_commit(lambda: default_storage.delete(old_picture))


def find(member: Member, post_id: int) -> Post:
    if post := readable_by(member).filter(pk=post_id).first():
        return post
    raise Http404


def reword(
    member: Member, post_id: int, changes: Mapping[str, Any], was: str | None, command_id: str
) -> None:
    """Change its text, title or date, unless its text is no longer `was`."""

    def work(draft: Draft) -> None:
        post = editable(member, post_id)
        if was not in (None, post.text):
            raise Refusal("Someone else changed its text meanwhile. Read it again.")
        for name, value in changes.items():
            setattr(post, name, value)
        _check(post)
        post.save()

    member_change(member, work, command_id)


def remove(member: Member, post_id: int, command_id: str = "") -> None:
    def work(draft: Draft) -> None:
        post = find(member, post_id)
        if not may_remove(member, post):
            raise PermissionDenied("That is not yours to delete.")
        _raise(post, (), keep=())
        _set_tv(post, False)
        post.delete()

    member_change(member, work, command_id)


def show_again(guide: Member, post_id: int) -> None:
    with editing(guide, post_id) as post:
        if post.kind != Post.Kind.HANDOUT:
            raise Refusal("Only a handout can be shown.")
        audience = _audience(post)
        _raise(post, audience, keep=audience)


def clear_tv(guide: Member) -> None:
    with locked_campaign(guide.campaign_id):
        Campaign.objects.filter(pk=guide.campaign_id).update(post_on_tv=None)


def put_away(member: Member, post_id: int) -> None:
    """Take it off this member's screens. It stays in their Journal."""
    with locked_campaign(member.campaign_id):
        seat = Member.objects.filter(pk=member.pk)
        for raised in seat.values_list("raised", flat=True):
            seat.update(raised=[key for key in raised if key != post_id])


def _store(post: Post, writing: Writing) -> None:
    before = _audience(post) if post.pk else set()
    post.date, post.title, post.text = writing.date, writing.title, writing.text
    post.shared = post.kind != Post.Kind.LINE and (writing.shared or writing.on_tv)
    post.picture = post.picture if writing.picture is None else writing.picture
    _check(post)
    post.save()
    if post.kind == Post.Kind.HANDOUT:
        readers = Member.objects.filter(campaign=post.campaign_id, pk__in=writing.readers)
        if len(readers) != len(set(writing.readers)):
            raise Refusal("One of those players has no seat at this campaign.")
        post.readers.set(() if post.shared else readers)
        _set_tv(post, writing.on_tv)
    audience = _audience(post)
    # What is only for the TV does not rise on the phones as well.
    called = set(writing.readers) if writing.on_tv and not writing.shared else audience
    _raise(post, called - before, keep=audience)


def _check(post: Post) -> None:
    if not (post.text.strip() or post.picture):
        raise Refusal("Write something first" + (", or choose a picture." if post.kind == "handout" else "."))
    if post.kind == Post.Kind.LINE and len(post.text) > MAX_LINE:
        raise Refusal(f"A private line is at most {MAX_LINE:,} characters.")
    others = Post.objects.filter(campaign=post.campaign_id).exclude(pk=post.pk)
    used = others.aggregate(
        posts=Count("pk"), pictures=Count("pk", filter=~Q(picture="")), written=Sum(Length("text"), default=0)
    )
    for amount, limit, what in (
        (used["posts"] + 1, MAX_POSTS, "entries"),
        (used["pictures"] + bool(post.picture), MAX_PICTURES, "pictures"),
        (used["written"] + len(post.text), MAX_WRITTEN, "characters"),
    ):
        if amount > limit:
            raise Refusal(f"A Journal holds at most {limit:,} {what}. Delete some old ones first.")


def _audience(post: Post) -> set[int]:
    """The members on whose screens it may rise."""
    if post.kind == Post.Kind.ENTRY:
        return set()
    role = Member.Role.GUIDE if post.kind == Post.Kind.LINE else Member.Role.PLAYER
    whole = post.shared or post.kind == Post.Kind.LINE
    seats = Member.objects.filter(campaign=post.campaign_id, role=role) if whole else post.readers.all()
    return set(seats.values_list("pk", flat=True))


def _raise(post: Post, members: Collection[int], *, keep: Collection[int]) -> None:
    """Put it on top for `members`, and take it down for whoever is not in `keep`."""
    for key, raised in Member.objects.filter(campaign=post.campaign_id).values_list("pk", "raised"):
        if key in members or (post.pk in raised and key not in keep):
            others = [each for each in raised if each != post.pk]
            Member.objects.filter(pk=key).update(raised=[*others, post.pk] if key in members else others)


def _set_tv(post: Post, shown: bool) -> None:
    campaign = Campaign.objects.filter(pk=post.campaign_id)
    if shown:
        campaign.update(post_on_tv=post.pk)
    else:
        campaign.filter(post_on_tv=post.pk).update(post_on_tv=None)
