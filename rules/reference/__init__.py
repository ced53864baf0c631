"""The rules in words, for people. The text is rules.md in this folder."""
