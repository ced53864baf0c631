"""How play is stored. The rest of the app uses `read`, `write` and `lifecycle`."""
