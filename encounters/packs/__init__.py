"""Adding packs to a campaign, and making one from it."""
