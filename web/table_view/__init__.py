"""The table view, for a TV."""
