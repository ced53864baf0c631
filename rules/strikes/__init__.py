"""Strikes (K): one action a turn, and one die against Guard."""
