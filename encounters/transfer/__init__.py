"""Characters and campaigns as files that another install can read. docs/data.md describes them."""
