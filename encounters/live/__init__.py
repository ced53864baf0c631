"""Live screens: a receive-only WebSocket, over which each gets the regions of its page that changed."""

from encounters.live.presence import connected
from encounters.live.sockets import application

__all__ = ["application", "connected"]
