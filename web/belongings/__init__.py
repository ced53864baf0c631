"""Items, coin and the party’s stash."""
