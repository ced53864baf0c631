"""Items (I): using, wearing and giving them, the party’s stash, and loot."""
