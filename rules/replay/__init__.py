"""Playing worked examples of the rules, written as TOML. docs/cases.md has the format."""
