"""A campaign's catalog pages."""
