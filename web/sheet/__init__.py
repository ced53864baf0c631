"""A fighter's live sheet."""
