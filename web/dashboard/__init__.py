"""The Guide's live dashboard."""
