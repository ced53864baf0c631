"""The pages about the rules themselves: the reference and the house rules."""
