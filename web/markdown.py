"""Users' long text as HTML. Their own HTML stays text, and a picture is only a link."""

from threading import Lock
from typing import Final

from cachetools import LRUCache, cached
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

# A line break is kept and an indent is not code, as in text that was never meant as Markdown.
_PARSER: Final = (
    MarkdownIt("commonmark", {"html": False, "breaks": True, "xhtmlOut": False})
    .enable("strikethrough")
    .disable(["image", "code", "reference"])
)
_KEPT: Final = 4_000_000  # Characters.


@cached(LRUCache(_KEPT, getsizeof=lambda html: len(html) + 200), lock=Lock())
def markdown(text: str) -> SafeString:
    tokens = _PARSER.parse(text)
    for token in tokens:
        if token.type.startswith("heading_"):  # Below the page's own.
            token.tag = f"h{min(6, int(token.tag[1]) + 2)}"
        for child in token.children or ():
            if child.type == "link_open":
                child.attrSet("rel", "nofollow noreferrer")
    html = _PARSER.renderer.render(tokens, _PARSER.options, {})
    return mark_safe(f'<div class="markdown" dir="auto">{html}</div>' if html else "")
