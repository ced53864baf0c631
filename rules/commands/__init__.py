"""Everything that can be asked of a table. `rules.engine.apply` runs one."""
