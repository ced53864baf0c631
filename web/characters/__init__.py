"""The builder, the party and the bestiary."""
