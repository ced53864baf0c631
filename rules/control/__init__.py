"""Control (G): holds that escalate, won and broken by contests."""
