"""How `sheets` tells `encounters` about changes without importing it."""

from django.dispatch import Signal

# Sent with `kind` ("armament" or "technique") and `slug`, inside the transaction that saved the entry.
catalog_changed = Signal()
