"""`standfast`, with the routes of `bench.floor` and `bench.probes` added to this one process."""

import socket
import sys
from importlib import import_module
from unittest.mock import patch

from django.conf import settings

from config import cli, serve

_run = serve.run


def run(listener: socket.socket, workers: int) -> None:
    from bench import floor, probes

    import_module(settings.ROOT_URLCONF).urlpatterns[:0] = [*floor.urlpatterns, *probes.urlpatterns]
    with (
        patch("web.live.application", floor.application),
        patch("encounters.store.draft.throw", probes.throw),
    ):
        _run(listener, workers)


if __name__ == "__main__":
    with patch.object(serve, "run", run):
        sys.exit(cli.main())
