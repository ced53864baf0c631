"""The `.jinja` templates, of which live screens are made. Jinja draws them in a third of Django's time."""

import re
from collections.abc import Callable
from typing import Final

from django.conf import settings
from django.template import defaultfilters
from django.templatetags.static import static
from jinja2 import Environment, FileSystemLoader

from web import filters
from web.icons import icon
from web.markdown import markdown

_DJANGO_FILTERS: Final = ("capfirst", "escapejs", "linebreaksbr", "pluralize", "slugify", "truncatechars")
_LONE_TAG: Final = re.compile(r"\{%[^%]*%\}|\{#.*#\}")


class _OneLineLoader(FileSystemLoader):
    """A template's own indents and line breaks would only lengthen each push."""

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        source, path, is_current = super().get_source(environment, template)
        lines = map(str.strip, source.splitlines())
        return "".join(line if _LONE_TAG.fullmatch(line) else f"{line} " for line in lines), path, is_current


def environment(url: Callable[..., str]) -> Environment:
    loader = _OneLineLoader(settings.BASE_DIR / "templates")
    jinja = Environment(loader=loader, autoescape=True, auto_reload=False)
    jinja.globals = {"url": url, "static": static, "icon": icon}
    jinja.filters |= {name: defaultfilters.register.filters[name] for name in _DJANGO_FILTERS}
    jinja.filters |= {"initial": filters.initial, "unbroken": filters.unbroken, "markdown": markdown}
    return jinja
