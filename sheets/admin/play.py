"""Rows that belong to play. A change here would bypass the journal, so they can only be read."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from sheets.admin.searching import SearchingAdmin
from sheets.models import Campaign, CarriedArmament, Character, KnownTechnique, Member


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class MemberInline(ReadOnly, admin.TabularInline[Member, Campaign]):
    model = Member
    fields = ["name", "role", "user"]


@admin.register(Campaign)
class CampaignAdmin(ReadOnly, SearchingAdmin):
    list_display = ["name", "rule_set", "created"]
    search_fields = ["name"]
    # Never the tokens: each of them opens the campaign.
    fields = ["name", "rule_set", "control", "house", "builds_locked", "show_odds", "created"]
    inlines = [MemberInline]


class CarriedInline(ReadOnly, admin.TabularInline[CarriedArmament, Character]):
    model = CarriedArmament
    fields = ["armament", "carry", "load_left", "ammo"]


class KnownInline(ReadOnly, admin.TabularInline[KnownTechnique, Character]):
    model = KnownTechnique
    fields = ["technique", "rank", "spent"]


@admin.register(Character)
class CharacterAdmin(ReadOnly, SearchingAdmin):
    list_display = ["name", "kind", "campaign", "player", "state"]
    list_filter = ["kind", "state", "archived"]
    list_select_related = ["campaign", "player"]
    search_fields = ["name", "campaign__name"]
    exclude = ["portrait", "source"]
    inlines = [CarriedInline, KnownInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Character]:
        return super().get_queryset(request).exclude(campaign=None)
