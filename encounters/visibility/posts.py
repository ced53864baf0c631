"""The campaign's Journal, as one seat may know it. A private entry is its writer's, even from a Guide."""

from datetime import date

from django.db.models import Q, QuerySet
from msgspec import Struct

from encounters.visibility.view import TableView
from sheets.models import Campaign, Member, Post
from sheets.search import search


class SeenPost(Struct, frozen=True, kw_only=True):
    id: int
    kind: str
    date: date
    title: str
    text: str
    author: str
    picture: str  # Its name in the storage, which changes with it.
    shared: bool
    readers: tuple[str, ...]  # Only a Guide is told who else has a handout.
    on_tv: bool
    editable: bool
    removable: bool
    answer_to: int | None  # For a Guide, who sent a line.


def shared_in(campaign_id: int) -> QuerySet[Post]:
    return Post.objects.filter(campaign=campaign_id, shared=True)


def readable_by(member: Member) -> QuerySet[Post]:
    theirs = ~Q(kind=Post.Kind.ENTRY) if member.is_guide else Q(pk__in=member.handouts.values("pk"))
    # Handouts belong to whoever is Guide now, not to who was when they were made.
    own = Q(author=member) & ~Q(kind=Post.Kind.HANDOUT)
    return Post.objects.filter(Q(shared=True) | own | theirs, campaign=member.campaign_id)


def matching(member: Member, query: str) -> QuerySet[Post]:
    return search(readable_by(member), query, "title", "text", "date", "author__name")


def may_edit(member: Member, post: Post) -> bool:
    """Of a post that they can read. A line that is sent stays as it is."""
    if post.kind == Post.Kind.ENTRY:
        return post.author_id == member.pk or member.is_guide
    return post.kind == Post.Kind.HANDOUT and member.is_guide


def may_remove(member: Member, post: Post) -> bool:
    return member.is_guide or (post.author_id == member.pk and post.kind != Post.Kind.HANDOUT)


def seen_posts(member: Member | None, posts: QuerySet[Post]) -> list[SeenPost]:
    """`posts` come from one of the filters above."""
    guide = bool(member and member.is_guide)
    rows = posts.select_related("author", "campaign")
    return [
        SeenPost(
            id=post.pk,
            kind=post.kind,
            date=post.date,
            title=post.title,
            text=post.text,
            author=post.author.name if post.author else "Someone who has left",
            picture=post.picture,
            shared=post.shared,
            readers=tuple(reader.name for reader in post.readers.all()) if guide else (),
            on_tv=post.campaign.post_on_tv == post.pk,
            editable=bool(member and may_edit(member, post)),
            removable=bool(member and may_remove(member, post)),
            answer_to=post.author_id if guide and post.kind == Post.Kind.LINE else None,
        )
        for post in (rows.prefetch_related("readers") if guide else rows)
    ]


def raised_for(view: TableView) -> tuple[SeenPost, int] | None:
    """The newest post that this seat has not put away, and how many more wait under it."""
    member = view._snapshot.members.get(view.viewer.member)
    if not (member and member.raised and member.is_guide == view.viewer.guide):
        return None
    posts = readable_by(member)
    readable = set(posts.filter(pk__in=member.raised).values_list("pk", flat=True))
    waiting = [key for key in member.raised if key in readable]
    top = seen_posts(member, posts.filter(pk__in=waiting[-1:]))
    return (top[0], len(waiting) - 1) if top else None


def post_on_tv(campaign: Campaign) -> SeenPost | None:
    if campaign.post_on_tv is None:
        return None
    return next(iter(seen_posts(None, shared_in(campaign.pk).filter(pk=campaign.post_on_tv))), None)
