"""The pages around play: heroes, the party, the bestiary and preparing encounters."""
