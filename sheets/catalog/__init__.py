"""Keeping the catalogs: forms, the campaign pages and spreadsheets."""
