"""Packs: a group's rules and content as one TOML file. docs/packs.md has the format."""
