"""Exact odds for a command that has not been given yet. Nothing here is sampled, and no rule is restated."""
