"""Drives headless Chromium over its DevTools pipe, on local files, with real mouse events."""

import fcntl
import json
import os
import select
import shutil
import subprocess
import tempfile

CHROMIUM = shutil.which(os.environ.get("PLOTC_CHROMIUM", "chromium"))
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --remote-debugging-pipe"
).split()


class Browser:
    def __init__(self, width=1280, height=760):
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        its_input, self.commands = os.pipe()
        self.replies, its_output = os.pipe()

        def give_pipes():
            # Chromium expects them as 3 and 4, either of which may be in use here.
            for number, end in enumerate([fcntl.fcntl(end, fcntl.F_DUPFD, 10) for end in (its_input, its_output)], 3):
                os.dup2(end, number)

        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            [CHROMIUM, *FLAGS, *as_root, f"--user-data-dir={self.profile.name}", "about:blank"],
            preexec_fn=give_pipes, close_fds=False, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
        )
        os.close(its_input)
        os.close(its_output)
        self.unread, self.sent, self.events, self.session = b"", 0, [], {}
        target = self.send("Target.createTarget", url="about:blank")["targetId"]
        self.session = {"sessionId": self.send("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]}
        for domain in ("Page", "Runtime", "Network"):
            self.send(f"{domain}.enable")
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)
        self.send("Emulation.setFocusEmulationEnabled", enabled=True)

    def close(self):
        self.process.terminate()
        self.process.wait()
        os.close(self.commands)
        os.close(self.replies)
        self.profile.cleanup()

    def receive(self):
        while b"\0" not in self.unread:
            more = os.read(self.replies, 1 << 20) if select.select([self.replies], [], [], 120)[0] else b""
            if not more:
                raise RuntimeError("Chromium stopped answering")
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        self.events.append(json.loads(message))
        return self.events[-1]

    def send(self, method, **params):
        self.sent += 1
        message = json.dumps({"id": self.sent, "method": method, "params": params, **self.session})
        os.write(self.commands, message.encode() + b"\0")
        while (reply := self.receive()).get("id") != self.sent:
            pass
        if "error" in reply:
            raise RuntimeError(reply["error"])
        return reply["result"]

    def heard(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, path, scheme="light"):
        """`path` may also be an address on the test's own server."""
        self.send("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.events = []
        self.send("Page.navigate", url=path if isinstance(path, str) else path.as_uri())
        while not self.heard("Page.loadEventFired"):
            self.receive()

    def eval(self, expression):
        result = self.send("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in result:
            raise RuntimeError(result["exceptionDetails"])
        return result["result"].get("value")

    def text(self, selector):
        return self.eval(f"document.querySelector({json.dumps(selector)}).textContent")

    def middle(self, selector, text=""):
        """The middle of the first such element whose text starts with `text`."""
        box = self.eval(
            f"[...document.querySelectorAll({json.dumps(selector)})]"
            f".find(each => each.textContent.trim().startsWith({json.dumps(text)})).getBoundingClientRect().toJSON()"
        )
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, selector, text=""):
        x, y = self.middle(selector, text)
        for kind in ("mousePressed", "mouseMoved", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
