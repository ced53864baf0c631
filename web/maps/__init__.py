"""The battlefield on the screens: drawing it, moving on it, and the Guide's editor."""
