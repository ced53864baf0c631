"""One open socket: whose it is, what it shows, and what it has yet to be sent."""

import asyncio
from dataclasses import dataclass, field
from typing import Final

from web.render_cache import checksum

# Close codes. static/js/live.js reloads the page on REVOKED, and reconnects after any other.
FAILED: Final = 1011
BUSY: Final = 1013
SIGNED_OUT: Final = 4401
REVOKED: Final = 4403


@dataclass(frozen=True)
class Credentials:
    """A socket's proof of access: a signed-in user's session, or the table view's token."""

    campaign_id: int
    user_id: int | None = None
    session_key: str = ""
    table_token: str = ""
    password_hash: str = field(default="", repr=False)  # As it was when the socket opened.


@dataclass(eq=False)
class Screen:
    credentials: Credentials
    kind: str
    subject: int
    has: frozenset[str] = frozenset()  # The checksums of the regions that came with its page.
    drawn_for: object = None  # The state of the campaign that `regions` shows.
    regions: dict[str, str] = field(default_factory=dict)
    unsent: dict[str, str] = field(default_factory=dict)
    close_code: int | None = None
    ready: asyncio.Event = field(default_factory=asyncio.Event)

    def show(self, regions: dict[str, str]) -> None:
        """A screen that falls behind is owed only the latest of each region, so nothing piles up."""
        if self.has:
            self.regions = {key: html for key, html in regions.items() if checksum(html) in self.has}
            self.has = frozenset()
        owed = {
            key: html for key, html in regions.items() if key in self.unsent or self.regions.get(key) != html
        }
        if owed or self.drawn_for is None:
            self.ready.set()
        self.regions, self.unsent = regions, owed

    def take_message(self) -> dict[str, str]:
        message, self.unsent = self.unsent, {}
        return message

    def close(self, code: int) -> None:
        self.close_code, self.unsent = self.close_code or code, {}
        self.ready.set()
