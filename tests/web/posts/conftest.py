from datetime import date

import pytest

from encounters import posts
from tests.web.site.world import picture


@pytest.fixture
def write():
    def add(visitor, text, kind="entry", *, pictured=False, **options):
        with posts.stored_picture(picture("WEBP") if pictured else None) as name:
            writing = posts.Writing(date=date(2026, 3, 1), text=text, picture=name, **options)
            return posts.add(visitor.member, kind, writing)

    return add
