"""Encounters can only be read here: a change would bypass the journal."""

from django.contrib import admin

from encounters.models import Encounter, Entry
from sheets.admin.play import ReadOnly
from sheets.admin.searching import SearchingAdmin


@admin.register(Encounter)
class EncounterAdmin(ReadOnly, SearchingAdmin):
    list_display = ["name", "campaign", "status", "created"]
    list_filter = ["status"]
    list_select_related = ["campaign"]
    search_fields = ["name", "campaign__name"]
    fields = ["name", "campaign", "status", "notes", "created"]


@admin.register(Entry)
class EntryAdmin(ReadOnly, SearchingAdmin):
    list_display = ["at", "encounter", "label", "member", "status"]
    list_select_related = ["encounter", "member"]
    search_fields = ["encounter__name", "encounter__campaign__name"]
    fields = ["at", "encounter", "label", "member", "status"]
    ordering = ["-pk"]
    show_full_result_count = False
