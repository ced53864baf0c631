"""How a view asks the server to wait for it, without holding a thread."""

from typing import Final

# In a request's scope: a future and a number of seconds. After either, the view is called again.
WAIT: Final = "standfast.wait"
