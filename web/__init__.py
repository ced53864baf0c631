"""Every page, push and API call. It has no models."""
