"""Users' long text as HTML. Their own HTML stays text, and a picture is only a link."""

import re
from typing import Final

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from web.render_cache import cached_markup

# A line break is kept and an indent is not code, as in text that was never meant as Markdown.
_PARSER: Final = (
    MarkdownIt("commonmark", {"html": False, "breaks": True, "xhtmlOut": False})
    .enable("strikethrough")
    .disable(["image", "code", "reference"])
)
_PREFORMATTED: Final = re.compile("<pre>.*?</pre>", re.DOTALL)


@cached_markup
def markdown(text: str) -> SafeString:
    tokens = _PARSER.parse(text)
    for token in tokens:
        if token.type.startswith("heading_"):  # Below the page's own.
            token.tag = f"h{min(6, int(token.tag[1]) + 2)}"
        for child in token.children or ():
            if child.type == "link_open":
                child.attrSet("rel", "nofollow noreferrer")
    html = _PARSER.renderer.render(tokens, _PARSER.options, {})
    # A region is sent on one line.
    html = _PREFORMATTED.sub(lambda block: block[0].replace("\n", "&#10;"), html)
    return mark_safe(f'<div class="markdown" dir="auto">{html}</div>' if html else "")
