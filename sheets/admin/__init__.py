"""The site admin: it keeps the catalogs and the bestiary, and only shows what belongs to play."""

from django.contrib import admin

from sheets.admin import abilities, accounts, bestiary, catalog, play

__all__ = ["abilities", "accounts", "bestiary", "catalog", "play"]

admin.site.site_header = "Standfast admin"
admin.site.site_title = "Standfast"
admin.site.index_title = "Admin"
admin.site.enable_nav_sidebar = False  # The lists need the width.
