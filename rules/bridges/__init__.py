"""Bridges (C): what it takes for two modules to share a table. Only these may import more than one."""
