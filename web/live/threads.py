"""The database and the templates are never touched on the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import close_old_connections

Result = TypeVar("Result")

_threads = ThreadPoolExecutor(4, thread_name_prefix="live")


async def in_thread(job: Callable[[], Result]) -> Result:
    def run() -> Result:
        try:
            return job()
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(_threads, run)
