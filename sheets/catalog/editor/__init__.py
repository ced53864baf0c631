"""The editor of abilities, conditions and items, shared by the campaign pages and the admin."""
