"""Screens that stop reading, or say too much."""

import socket
import sys
import time
from contextlib import ExitStack
from itertools import count

import pytest
from websockets.exceptions import ConnectionClosed

from config import serve
from tests.faults.table import PATIENCE, Table


def narrow_line(server):
    """A connection whose own end holds next to nothing, so that what it does not read backs up."""
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    line.connect(("127.0.0.1", server.port))
    return line


@pytest.mark.slow
def test_a_stalled_reader_holds_up_nobody_and_is_let_go(server):
    table = Table(server, foes=100)
    party = table.party
    with ExitStack() as stack:
        dashboard = stack.enter_context(table.screen())
        alone = dashboard.regions["people"]
        # The client stops reading once a message waits in its queue.
        options = {"sock": narrow_line(server), "max_queue": 1, "compression": None, "ping_interval": None}
        stalled = stack.enter_context(table.screen(party.ann, party.warden, **options))
        deadline = time.monotonic() + 3 * PATIENCE
        while dashboard.regions["people"] == alone:
            dashboard.read(deadline)

        for number in count():
            assert table.tag(f"Tag{number:04}")[0] == 204
            dashboard.shows(f"Tag{number:04}", deadline)
            if dashboard.regions["people"] == alone:
                break

        with pytest.raises(ConnectionClosed):
            stalled.shows(f"Tag{number:04}")
        # Had the server waited for it, it would have been sent all but the last few.
        assert not any(f"Tag{number - n:04}" in str(stalled.regions) for n in range(10))
    with table.screen(party.ann, party.warden) as again:
        again.shows(f"Tag{number:04}")
    assert "Traceback" not in server.output


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the option")
def test_a_connection_that_takes_nothing_is_not_kept_for_ever():
    with (
        serve.listen(0, lan=False) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT) == 60_000
