"""The export and import pages."""
