"""Heroes that a new player can pick and play at once, from rules/packs/shipped/heroes.toml."""

from typing import Final

from rules.starter import STARTER

BUILDS: Final = STARTER.builds
