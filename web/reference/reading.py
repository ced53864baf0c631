"""The rules reference, with a campaign's own numbers."""

from collections import Counter
from functools import cache
from importlib.resources import files
from typing import Final, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from rules.core.house import House, Rules
from rules.reference.text import Rule, Span, applies, parse, setting_text, spans, with_techniques
from sheets.models import Campaign
from sheets.text import matcher
from web.access import member_of

LABELS: Final = {"Source": "Source game", "Published": "Source game’s site", "House": "House rule"}
IDLE: Final = "Not in play"  # The last chapter, so that a link to any rule still leads somewhere.


class Paragraph(NamedTuple):
    origin: str
    house: bool
    needs: str
    used: bool
    html: SafeString


class Entry(NamedTuple):
    id: str
    title: str
    chapter: str
    needs: str
    used: bool
    paragraphs: list[Paragraph]


@cache
def all_rules() -> list[Rule]:
    return with_techniques(parse((files("rules.reference") / "rules.md").read_text(encoding="utf-8")))


def rules_of(campaign: Campaign) -> Rules:
    return Rules(campaign.rule_set, campaign.control, campaign.house_rules())


def rules_in_play(campaign: Campaign) -> list[Entry]:
    """For a page that holds them all, so that their links stay on it."""
    rules = rules_of(campaign)
    return [entry for entry in _chapters(rules, "") if entry.used]


def _chapters(rules: Rules, page: str) -> list[Entry]:
    """Every rule, with those in play first. One that is alone of its chapter joins the first chapter."""
    entries = [_entry(rule, rules, page) for rule in all_rules()]
    used = [entry for entry in entries if entry.used]
    sizes, first = Counter(entry.chapter for entry in used), used[0].chapter
    used = [entry if sizes[entry.chapter] > 1 else entry._replace(chapter=first) for entry in used]
    idle = [entry._replace(chapter=IDLE) for entry in entries if not entry.used]
    return [*sorted(used, key=lambda entry: entry.chapter != first), *idle]


@require_safe
def read_reference(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = member_of(request, campaign_id).campaign
    rules, query = rules_of(campaign), request.GET.get("q", "")[:100].strip()
    page = reverse("reference", args=[campaign_id])
    if query:
        entries = [_entry(rule, rules, page) for rule in _search(query, rules.house)]
    else:
        entries = _chapters(rules, page)
    context = {"campaign": campaign, "query": query, "entries": entries, "page": page}
    return render(request, "reference/rules.html", context)


def _search(query: str, house: House) -> list[Rule]:
    """The rules that have every word; first the one with that id, then those with that title."""
    has_words = matcher(query)

    def matches(rule: Rule) -> bool:
        text = "".join(span.text for part in rule.parts for span in spans(f"{part.text} ", house))
        return has_words(" ".join([rule.id, rule.title, text, *(LABELS[part.origin] for part in rule.parts)]))

    found = filter(matches, all_rules())
    return sorted(found, key=lambda rule: (rule.id != query.upper(), not has_words(rule.title)))


def _entry(rule: Rule, rules: Rules, page: str) -> Entry:
    paragraphs = [
        Paragraph(
            LABELS[part.origin],
            part.origin == "House",
            " and ".join(part.needs),
            applies(part.needs, rules),
            format_html_join("", "{}", ([_html(span, page)] for span in spans(part.text, rules.house))),
        )
        for part in rule.parts
    ]
    needs = " and ".join(rule.needs)
    return Entry(rule.id, rule.title, rule.chapter, needs, applies(rule.needs, rules), paragraphs)


def _html(span: Span, page: str) -> str:
    if span.kind == "rule":
        # With the path, so that it also leads out of a search.
        return format_html('<a href="{0}#{1}">{1}</a>', page, span.text)
    if span.kind == "term":
        return format_html("<i>{}</i>", span.text)
    if span.kind == "setting":
        default = setting_text(House(), span.setting)
        note = "" if span.text == default else format_html(" <small>(default {})</small>", default)
        return format_html('<b class="setting">{}</b>{}', span.text, note)
    return span.text
