"""The JSON API. Its shapes are promised to programs, so they are its own and not the engine’s."""
