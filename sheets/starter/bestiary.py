"""The starter foes, from rules/packs/shipped/foes.toml."""

from typing import Final

from rules.starter import STARTER

FOES: Final = STARTER.foes
