"""Braces (B): Grapple, Shove, Stand Fast and Survive, and armaments that break or are hooked away."""
