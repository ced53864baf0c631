"""Who may use each route. The routes themselves are read from the URLconf."""

from django.urls import URLResolver, get_resolver, resolve, reverse

from web.verbs import ByVerb

ROLES = ("anonymous", "outsider", "teammate", "player", "guide", "admin")

# The player owns the hero in the address and the teammate does not. The outsider is another campaign's
# Guide, and the admin has no seat.
ALLOWED = {
    ROLES: """
        healthz setup sign-in sign-out register join seat open-link table-view table-log table-portrait
        table-handout
        api-docs api:api-root api:openapi-json admin:login
    """,
    ROLES[1:]: "home account",
    ("outsider", "guide", "admin"): "new-campaign import-campaign",
    ("outsider", "teammate", "player", "guide"): """
        api:read_campaign api:wait_for_change api:read_journal api:draft_recap api:write_post
    """,
    ("teammate", "player", "guide"): """
        campaign my-seat issue-token revoke-token catalog catalog-techniques catalog-conditions catalog-items
        reference journal write-entry write-recap write-line
        sheet primer portrait party choose-hero new-hero claim-hero import-character
        question-odds map-cell map-point map-picture map-tile encounter-log download-log
        recap search-items change-stash earlier-log
        api:read_character api:read_table api:read_map api:answer api:end_turn
    """,
    ("player", "guide"): """
        act action-odds rest-hero orders roll answer end-turn
        edit-character change-gear print-character character-notes character-changes keep-character
        keepsake put-away post-picture api:read_post_picture
        belongings api:change_items api:change_coin
        set-counter answer-request api:set_counter api:edit_build api:withdraw_request
        export-character api:list_actions api:act
        check check-odds api:check api:list_targets
    """,
    ("guide",): """
        people change-link change-member assign-hero campaign-settings delete-campaign export-campaign
        packs add-pack export-pack remove-build
        sheet-fields change-sheet-field prices api:approve_request api:decline_request
        add-entry edit-entry retire-entry bestiary new-foe call-party
        encounters prepare change-roster run-encounter forecast start-forecast cancel-forecast
        dashboard encounter-dashboard invite rest-all autopilot suggest cancel guide-roll rewind rule
        reward api:list_loot api:hand_out
        remove-fighter stage map-editor change-scene api:explore api:begin api:end
        forces play-on stop-playing play-unasked
        api:change_forces api:set_playing
        write-handout clear-tv edit-post delete-post show-post api:edit_post api:delete_post
        call-check call-odds api:call_check
    """,
    ("admin",): "set-registration",
}
EXPECTED = {name: {"get": roles, "post": roles} for roles, names in ALLOWED.items() for name in names.split()}
EXPECTED["lend-hero"] = {"get": ("player",), "post": ("player",)}
EXPECTED["house-rules"] = {"get": ("teammate", "player", "guide"), "post": ("guide",)}

WORDS = {
    "act": {"action": "melee"},
    "action-odds": {"action": "melee"},
    "check": {"score": "will"},
    "rewind": {"verb": "undo"},
    "forces": {"deed": "keep"},
    "rule": {"kind": "harm"},
    "stage": {"verb": "pause"},
    "change-scene": {"verb": "mode"},
    "map-tile": {"column": 0, "row": 0, "shown": 1},
}


def discover(patterns=None, namespace="", arguments=()):
    """Each named route, and the names of its arguments."""
    found = {}
    for each in get_resolver().url_patterns if patterns is None else patterns:
        names = (*arguments, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            found |= discover(each.url_patterns, f"{each.namespace}:" if each.namespace else namespace, names)
        elif each.name:
            found[namespace + each.name] = names
        else:
            catch_all = namespace == "admin:" or each.callback.__name__ == "_no_such_call"
            assert catch_all, f"Give {each} a name, so that it can be walked."
    return found


ROUTES = {name: names for name, names in discover().items() if name == "admin:login" or "admin:" not in name}
ADMIN_ROUTES = {name: names for name, names in discover().items() if name not in ROUTES}


def verbs_of(name, url):
    """Each verb of a route, as the arguments and the fields that ask for it."""
    view = resolve(url).func
    verbs = view.views if isinstance(view, ByVerb) else ()
    return [({"verb": verb}, {}) if "verb" in ROUTES[name] else ({}, {"do": verb}) for verb in verbs]


def address(name, group, ids):
    tokens = {"join": group.campaign.invite_token, "seat": group.bo.seat_token}
    values = {"kind": "armament", "token": tokens.get(name, group.campaign.table_token)}
    values |= WORDS.get(name, {}) | ids
    return reverse(name, kwargs={argument: values[argument] for argument in ROUTES[name]})
