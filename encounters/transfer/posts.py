"""The campaign's Journal in its file. Like a page, the file holds only what its Guide may read."""

from collections.abc import Mapping
from typing import Any

from django.core.files.storage import default_storage

from encounters.transfer import pictures
from encounters.transfer.bundles import CampaignFile
from encounters.transfer.documents import PostData
from encounters.transfer.reading import Unreadable, validate
from encounters.visibility.posts import readable_by
from sheets.background import batches, short_write
from sheets.models import Campaign, Member, Post


def described_posts(campaign: Campaign, guide: Member) -> dict[str, Any]:
    """The Journal's fields of a campaign's document."""
    posts, files = [], []
    for post in readable_by(guide).order_by("pk").prefetch_related("readers"):
        if pictured := bool(post.picture and default_storage.exists(post.picture)):
            with default_storage.open(post.picture) as file:
                files.append(file.read())
        posts.append(
            PostData(
                **{name: getattr(post, name) for name in ("kind", "date", "title", "text", "shared")},
                author=post.author_id,
                readers=[reader.pk for reader in post.readers.all()],
                picture=len(files) - 1 if pictured else None,
            )
        )
    withheld = campaign.posts.exclude(pk__in=readable_by(guide)).exclude(author=None).exists()
    return {"posts": posts, "handouts": files, "posts_withheld": withheld}


def create_posts(
    campaign: Campaign, file: CampaignFile, members: Mapping[int, int], written: pictures.WrittenFiles
) -> None:
    rows, unused = [], set(range(len(file.document.handouts)))
    for data in file.document.posts:
        what = f"The Journal’s {data.kind} of {data.date}"
        if {data.author, *data.readers} - {None, *members}:
            raise Unreadable(f"{what} names someone who is not in the file.")
        if (data.readers and data.kind != "handout") or (data.shared and data.kind == "line"):
            raise Unreadable(f"{what} has readers that its kind cannot have.")
        post = Post(
            campaign=campaign,
            author_id=members.get(data.author or 0),
            **{name: getattr(data, name) for name in ("kind", "date", "title", "text", "shared")},
        )
        validate(post, what)
        if data.picture is not None:
            if data.picture not in unused:
                raise Unreadable(f"{what} has a picture that is missing, or is another’s.")
            unused.remove(data.picture)
            post.picture = written.handout(pictures.handout(file.handout(data.picture)))
        rows.append((post, [members[key] for key in data.readers]))
    for batch in batches(rows, 20):
        with short_write():
            for post, readers in batch:
                post.save()
                post.readers.add(*readers)
