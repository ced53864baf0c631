"""A signed-in client that fills in the forms which its pages really hold."""

from html import unescape
from html.parser import HTMLParser

from django.contrib.messages import get_messages
from django.test import Client
from django.urls import reverse


class Visitor(Client):
    def __init__(self, member, campaign):
        super().__init__()
        self.member, self.campaign = member, campaign
        self.force_login(member.user, backend="django.contrib.auth.backends.ModelBackend")

    def url(self, name, *rows):
        return reverse(name, args=[self.campaign.pk, *(getattr(row, "pk", row) for row in rows)])

    def see(self, page, /, *rows, **query):
        return self.get(self.url(page, *rows), query)

    def send(self, page, /, *rows, **data):
        return self.post(self.url(page, *rows), data)


def text(response):
    return unescape(response.content.decode())


def toast(response):
    return [str(message) for message in get_messages(response.wsgi_request)][-1]


def form_with(response, name):
    """The values that a browser would send from the first form which has this field or button."""
    parser = _Forms()
    parser.feed(response.content.decode())
    return next(values for names, values in parser.forms if name in names)


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.open = [], None

    def handle_starttag(self, tag, attributes):
        attrs = dict(attributes)
        if tag == "form":
            self.forms.append((set(), {}))
        if not self.forms:
            return
        names, values = self.forms[-1]
        name = attrs.get("name")
        names.add(attrs.get("value") if tag == "button" else name)
        if tag in ("select", "textarea"):
            self.open = tag, name
        elif tag == "option" and ("selected" in attrs or self.open[1] not in values):
            values[self.open[1]] = attrs.get("value", "")
        elif tag == "input" and (attrs.get("type") != "checkbox" or "checked" in attrs):
            default = "on" if attrs.get("type") == "checkbox" else ""
            values.setdefault(name, []).append(attrs.get("value", default))

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.forms[-1][1][self.open[1]] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None
