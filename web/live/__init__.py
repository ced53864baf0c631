"""Live screens: a receive-only WebSocket, over which each gets the regions of its page that changed."""

from web.live.sockets import application

__all__ = ["application"]
