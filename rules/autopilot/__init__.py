"""Plays a fighter from the same offers and forms as a person does. It keeps no memory between commands."""
