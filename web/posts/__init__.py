"""The campaign's Journal: entries, handouts and private lines, and a sheet to take away with it."""
