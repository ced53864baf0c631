"""Exchanges (X) and their techniques (Q): Action Dice, Boost, and a response to every attack."""
