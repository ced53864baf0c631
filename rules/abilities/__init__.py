"""Abilities (A): catalog entries as data, and their use in play."""
