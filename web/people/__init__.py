"""Accounts, campaigns and who sits where."""
