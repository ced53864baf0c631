"""Forecasts, played in other processes. `pool` and `job` import no Django, so that those start quickly."""
