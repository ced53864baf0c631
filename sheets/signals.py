"""How `sheets` tells `encounters` about changes without importing it."""

from django.dispatch import Signal

# Sent with `kind` (such as "armament") and `slug`, inside the transaction that saved the entry.
catalog_changed = Signal()

# Sent with `kind` and the changed `slugs` inside an import's transaction, which must stay short.
catalog_importing = Signal()
# Sent once that transaction has ended.
catalog_imported = Signal()

# Sent with `campaign_id`, inside the transaction that saved one of its own sheet fields.
sheet_fields_changed = Signal()
