"""WebKitGTK on a virtual display, driven by plain WebDriver on loopback."""

import os
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import httpx

PATIENCE = 60


@contextmanager
def _running(command, **options):
    process = subprocess.Popen(command, start_new_session=True, stderr=subprocess.DEVNULL, **options)
    with process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def launch(home):
    with ExitStack() as stack:
        screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
        display = stack.enter_context(_running(screen, stdout=subprocess.PIPE, text=True)).stdout.readline()
        env = {
            **os.environ,
            "DISPLAY": f":{display.strip()}",
            "HOME": str(home),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "no_proxy": "127.0.0.1",
        }
        port = _free_port()
        stack.enter_context(_running(["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"], env=env))
        url = f"http://127.0.0.1:{port}"
        client = stack.enter_context(httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False))
        for _ in range(PATIENCE * 10):
            with suppress(httpx.ConnectError):
                client.get("/status")
                break
            time.sleep(0.1)
        yield WebKit(client)


class WebKit:
    """The same calls as `Chromium` in test_taps.py. On a desktop, a tap is a click of the mouse."""

    def __init__(self, client):
        self.client, self.path = client, "/session"
        self.path += "/" + self.call("", capabilities={})["sessionId"]

    def call(self, path, **body):
        reply = self.client.post(self.path + path, json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def open(self, server, user, url, size):
        self.call("/window/rect", width=size[0], height=size[1] + 100)
        self.call("/url", url=f"{server.url}/healthz")
        for name, value in server.cookies(user).items():
            self.call("/cookie", cookie={"name": name, "value": value, "path": "/"})
        self.call("/url", url=server.url + url)

    def leave(self):
        self.client.delete(f"{self.path}/cookie").raise_for_status()
        self.call("/url", url="about:blank")

    def evaluate(self, expression):
        return self.call("/execute/sync", script=f"return {expression}", args=[])

    def tap(self, x, y, again_after=None):
        press = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}, *press]
        if again_after:
            steps += [{"type": "pause", "duration": again_after}, *press]
        self.call("/actions", actions=[{"type": "pointer", "id": "finger", "actions": steps}])

    def type(self, text):
        keys = [
            {"type": way, "value": key}
            for key in text.replace("\n", "\ue007")
            for way in ("keyDown", "keyUp")
        ]
        self.call("/actions", actions=[{"type": "key", "id": "keys", "actions": keys}])
