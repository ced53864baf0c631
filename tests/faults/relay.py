"""A bad network between a browser and a test server, both on loopback.

Chromium's own throttling cannot lose one reply, or leave a socket looking open.
"""

import asyncio
from contextlib import suppress
from threading import Thread


class Relay:
    def __init__(self, server, round_trip=0.0):
        self.server, self.delay = server, round_trip / 2
        self.down = False  # New connections are turned away.
        self.deaf = False
        self._writers = []
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._join, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._listener.close)
        self.cut()
        self._run(self._finish())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def deafen(self):
        """Nothing more comes from the server, though the connections stay open and requests still arrive."""
        self.deaf = True

    def cut(self):
        """Drop every connection, and turn new ones away until `mend`."""
        self.down = True
        self._run(self._abort())

    def mend(self):
        """New connections work. Those that have lost bytes stay silent."""
        self.down = self.deaf = False

    def _run(self, job):
        return asyncio.run_coroutine_threadsafe(job, self._loop).result(30)

    async def _abort(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _finish(self):
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    async def _join(self, reader, writer):
        self._writers.append(writer)
        with suppress(OSError):
            if not self.down:
                replies, requests = await asyncio.open_connection("127.0.0.1", self.server.port)
                self._writers.append(requests)
                await asyncio.gather(self._carry(reader, requests), self._carry(replies, writer, lossy=True))
        writer.close()

    async def _carry(self, reader, writer, lossy=False):
        lost, arriving = False, None

        async def deliver(data, earlier):
            await asyncio.sleep(self.delay)
            if earlier:
                await earlier
            if not data:
                writer.close()
            elif not writer.is_closing():
                writer.write(data)

        with suppress(OSError):
            while data := await reader.read(65536):
                if not (lost := lost or (lossy and self.deaf)):
                    arriving = asyncio.create_task(deliver(data, arriving))
        if not lost:
            await deliver(b"", arriving)
