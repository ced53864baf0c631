"""Every page that can be reached and every form on it, with what nobody should type."""

from itertools import chain
from urllib.parse import parse_qsl, urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import resolve, reverse

from tests.web.site.caller import bytes_of, rows_of
from tests.web.site.crawl import Form, Page, crawl
from tests.web.site.routes import address
from tests.web.site.world import FOREIGN, MARKUP, SECRET, TAG, picture

NUMBERS = ["0", "-1", "1", "2", "61", "999", "1.5", "1e9", "1e999", "nan", "-inf", "²", "٣", "１２", "1_0"]
NUMBERS += ["−3", str(2**31), str(2**63), str(-(2**63) - 1), "9" * 5000, "1,1", "999,999", "-1,-1", "1,"]
TEXTS = ["", " ", MARKUP, "a\r\nb: c", "\x1b[0m\x7f", "\u202e\u2028", "🎲" * 61, "ß" * 60, "İ" * 60, "a\0b"]
TEXTS += ["x" * 25_000, "%s{0}{{x}}", "../x", "%", "\\", "=1+1", "[]", "{}", "null", "on", "__class__"]
PICTURE = picture()
FILES = [b"", b"{}", b"PK\3\4", b"GIF89a" + bytes(20), PICTURE, PICTURE[:40], PICTURE[:-20]]
FILES += [picture("WEBP")[:30]]


def starts(world, role):
    group, ids = world.ours, world.ours.ids()
    if role == "admin":
        return [reverse("admin:index"), reverse("account")]
    if role == "anonymous":
        doors = ("home", "register", "join", "seat", "table-view", "setup", "admin:login")
        return [address(name, group, ids) for name in doors]
    fights = (group.fight, group.ambush, group.prepared)
    pages = [group.url(name, key) for key in fights for name in ("encounter-dashboard", "map-editor")]
    cell = group.url("map-cell", group.fight) + f"?cell=1,1&fighter={group.hero}"
    sheets = [group.url("sheet", key) for key in (group.hero, group.second_hero)]
    return [*sheets, *(pages if role == "guide" else []), cell, group.url("choose-hero"), reverse("home")]


def passing_forms(group):
    """Those that a Guide sees only on a foe's turn, or while a forecast runs."""
    sent = {"turn": [str(group.table(group.ambush).serial)], "command_id": ["once"]}
    urls = group.url("autopilot", group.ambush), group.url("cancel-forecast", group.prepared)
    return [Form("post", url, True, sent, sent) for url in urls]


def pack_preview(group, who):
    """The page that a Guide reaches only by uploading a sound pack."""
    url = group.url("packs")
    reply = who.send("post", url, {"file": SimpleUploadedFile("a.toml", group.pack("Second"))})
    return url, reply, Page(url, reply.text).forms


def faults_in(reply, role):
    if reply.status_code >= 500:
        yield f"{reply.status_code}: {reply.exc_info and reply.exc_info[1]!r}"
    if TAG in reply.body and "html" in reply.get("Content-Type", ""):
        yield "a name or a note became markup"
    if FOREIGN in reply.body and role != "admin":
        yield "it shows another campaign"
    if SECRET.lower() in reply.body.lower() and role not in ("guide", "admin"):
        yield "it shows a Guide's secret"


def spoil(rng, form, ids):
    data = form.values | (rng.choice(form.buttons) if form.buttons else {})
    names = sorted({*form.options, *form.files, *data})
    for name in rng.sample(names, min(len(names), rng.choice((0, 1, 2)))):
        data[name] = [rng.choice(form.options.get(name) or data.get(name) or [""])]
    for name in rng.sample(names, min(len(names), rng.choice((1, 1, 1, 2, 4)))):
        usual = (data.get(name) or [""])[0]
        odd = rng.choice(rng.choice((NUMBERS, TEXTS, ids, NUMBERS if usual.isdigit() else TEXTS)))
        # Many values are a word and a number, such as "target 7".
        data[name] = rng.choice(([odd], [odd], [odd], [f"{usual.partition(' ')[0]} {odd}"], [usual, odd], []))
    for name in sorted(form.files):
        data[name] = rng.choice(([], *([SimpleUploadedFile(f"a{MARKUP}.png", each)] for each in FILES)))
    return data


def filters_in(url, reply):
    """The crawl follows only some of a list's filters, so all of them are tried as one form."""
    options = {}
    for link in Page(url, reply.text if "changelist" in resolve(urlsplit(url).path).view_name else "").links:
        for name, value in parse_qsl(urlsplit(link).query) if urlsplit(link).path == url else ():
            options.setdefault(name, []).append(value)
    return [Form("get", url, False, {}, options)] if options else []


def fuzz(world, who, rng, each_kind, most, spared=()):
    """What went wrong, and the route of each form by its shape. A `spared` shape is not sent."""
    wrong, forms = [], {form.shape: form for form in passing_forms(world.ours) if who.role == "guide"}
    previews = [pack_preview(world.ours, who)] if who.role == "guide" else []
    for url, reply, found in chain(previews, crawl(who, starts(world, who.role), each_kind)):
        wrong += [(url, fault) for fault in faults_in(reply, who.role)]
        if query := {name: [value] for name, value in parse_qsl(urlsplit(url).query)}:
            found.append(Form("get", urlsplit(url).path, False, query, dict(query)))
        if who.role == "admin":
            found += filters_in(url, reply)
        forms = {form.shape: form for form in found} | forms
    forms = {shape: form for shape, form in forms.items() if shape not in spared}
    ours, theirs = world.ours, world.theirs
    ids = [*map(str, theirs.ids().values()), theirs.foe, str(theirs.raider), ours.foe, ours.second_hero]
    ids += [ours.table(ours.fight).order[0], str(ours.lurker)]
    before = rows_of(theirs.campaign)

    def afterwards(reply):
        if reply.wrote and who.role != "admin" and rows_of(theirs.campaign) != before:
            wrong.append((form.url, "it changed another campaign"))
        if reply.status_code == 302 and reply.wrote:
            following = who.client.get(reply.url)
            following.body = bytes_of(following)
            wrong.extend((form.url, "then", fault) for fault in faults_in(following, who.role))

    for form in sorted(forms.values(), key=lambda form: (form.url, sorted(form.options))):
        for _ in range(min(most, 1 + 4 * (len(form.options) + len(form.buttons) + 4 * len(form.files)))):
            data = spoil(rng, form, ids)
            reply = who.send(form.method, form.url, data, htmx=form.htmx, then=afterwards)
            changed = {
                name: str(value)[:60] for name, value in data.items() if value != form.values.get(name)
            }
            wrong += [(form.url, changed, fault) for fault in faults_in(reply, who.role)]
    return wrong, {shape: form.route for shape, form in forms.items()}
