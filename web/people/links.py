"""Addresses to hand to other devices, and their QR codes."""

from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

CHOSEN = "origin"  # In the session: the address that a Guide picked for links.


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def origins(request: HttpRequest | None) -> list[str]:
    """Where this server can be reached, the best first. Loopback only if there is nothing else."""
    here = f"{request.scheme}://{request.get_host()}" if request else f"http://localhost:{settings.PORT}"
    if urlsplit(here).netloc == urlsplit(settings.PUBLIC_URL).netloc:
        here = settings.PUBLIC_URL  # A proxy may have taken off the https.
    known = [url for url in (settings.PUBLIC_URL, *settings.LAN_URLS) if url]
    found = (known or [here]) if is_loopback(here) else list(dict.fromkeys([here, *known]))
    chosen = getattr(request, "session", {}).get(CHOSEN)
    return sorted(found, key=lambda origin: origin != chosen)


@lru_cache(maxsize=256)
def qr_code(url: str) -> SafeString:
    code = segno.make_qr(url, error="m")
    return mark_safe(code.svg_inline(omitsize=True, dark="#14293a", svgclass=None, lineclass=None))
