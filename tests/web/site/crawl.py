"""Follow every link that someone is shown, and collect the forms on the way."""

import json
from collections import Counter, deque
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urldefrag, urljoin, urlsplit

from django.urls import resolve

from tests.web.site.world import PASSWORD

FILLERS = {"text": "Fresh", "search": "a", "number": "1", "password": PASSWORD, "checkbox": "on"}


@dataclass
class Form:
    method: str
    url: str
    htmx: bool
    values: dict = field(default_factory=dict)  # What a browser sends, once what is required is filled in.
    options: dict = field(default_factory=dict)  # Every field's name, and the values that the page offers.
    files: set = field(default_factory=set)
    buttons: list = field(default_factory=list)

    @property
    def route(self):
        return resolve(urlsplit(self.url).path).view_name

    @property
    def shape(self):
        return kind_of(self.url), self.method, frozenset(self.options), str(self.values.get("do"))


def kind_of(url):
    """Addresses that differ only in their ids are of one kind."""
    parts = urlsplit(url)
    match = resolve(parts.path)
    words = tuple(value for name, value in match.kwargs.items() if not name.endswith(("id", "slug", "key")))
    keys = frozenset(dict(parse_qsl(parts.query)))
    # A list in the admin links to every combination of its filters, which makes hundreds of pages.
    return match.view_name, words, bool(keys) if match.namespace == "admin" else keys


class Page(HTMLParser):
    def __init__(self, url, html):
        super().__init__()
        self.url, self.links, self.forms, self.form, self.open = url, [], [], None, None
        self.feed(html)

    def local(self, link):
        link = urldefrag(urljoin(self.url, link)).url
        return link if link.startswith("/") and not link.startswith(("/static/", "//")) else None

    def handle_starttag(self, tag, attributes):
        attrs = {name: value or "" for name, value in attributes}
        links = (self.local(attrs[name]) for name in ("href", "hx-get", "src") if attrs.get(name))
        self.links += filter(None, links)
        verb = next((verb for verb in ("post", "get") if f"hx-{verb}" in attrs), None)
        if tag == "form" or verb == "post":
            url = self.local(attrs[f"hx-{verb}"] if verb else attrs.get("action", ""))
            sent = {name: [str(value)] for name, value in json.loads(attrs.get("hx-vals", "{}")).items()}
            form = Form(verb or attrs.get("method", "get").lower(), url, bool(verb), sent, dict(sent))
            self.forms.append(form)
            if tag == "form":
                self.form = form
            elif attrs.get("name"):
                self.add_field(form, tag, attrs)
        if self.form and attrs.get("formaction"):
            self.forms.append(replace(self.form, url=self.local(attrs["formaction"])))
        if self.form and (attrs.get("name") or tag == "option"):
            self.add_field(self.form, tag, attrs)

    def add_field(self, form, tag, attrs):
        name, value = attrs.get("name"), attrs.get("value", "")
        kind = attrs.get("type", "text")
        if tag == "option":
            if self.open in form.options:
                form.options[self.open].append(value)
                if "selected" in attrs or not any(form.values.get(self.open, ())):
                    form.values[self.open] = [value]
        elif tag == "button" or kind == "submit":
            form.buttons.append({name: [value]})
        elif kind == "file":
            form.files.add(name)
        elif name != "csrfmiddlewaretoken":
            self.open = name
            if not value and ("required" in attrs or kind == "checkbox"):
                value = FILLERS.get(kind, "")
            form.options.setdefault(name, []).append(value)
            if tag != "select" and (kind not in ("checkbox", "radio") or "checked" in attrs):
                form.values.setdefault(name, []).append(value)

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None


def crawl(who, starts, each_kind):
    """Yield (address, reply, forms) for each page, with at most `each_kind` of any one kind."""
    queue, seen, kinds = deque(starts), set(starts), Counter()
    while queue:
        url = queue.popleft()
        kinds[kind_of(url)] += 1
        if kinds[kind_of(url)] > (1 if url.startswith("/admin/") else each_kind):
            continue
        reply = who.send("get", url)
        page = Page(url, reply.text if "html" in reply.get("Content-Type", "") else "")
        for link in [*page.links, *filter(None, [page.local(reply.get("Location", url))])]:
            if link not in seen:
                seen.add(link)
                queue.append(link)
        yield url, reply, page.forms
