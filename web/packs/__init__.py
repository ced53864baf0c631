"""The pages that add and export packs."""
