"""A small client of the Language Server Protocol, for the benchmark and the tests."""

import json
import os
import select
import subprocess
from collections.abc import Callable, Mapping, Sequence
from typing import Any

Message = dict[str, Any]
PATIENCE = 120  # In seconds. It only keeps a server that hangs from hanging its test.


def framed(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def encoded(**fields: Any) -> bytes:
    return framed(json.dumps({"jsonrpc": "2.0", **fields}, ensure_ascii=False).encode())


class Client:
    """It answers each of the server's own requests with success, and keeps all that it has read in `seen`."""

    def __init__(self, command: Sequence[str | os.PathLike[str]], env: Mapping[str, str] | None = None) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.unread = b""
        self.last_id = 0
        self.seen: list[Message] = []
        self.diagnostics: dict[str, list[Message]] = {}

    def write(self, data: bytes) -> None:
        self.input.write(data)
        self.input.flush()

    def notify(self, method: str, params: Any) -> None:
        self.write(encoded(method=method, params=params))

    def ask(self, method: str, params: Any) -> int:
        self.last_id += 1
        self.write(encoded(id=self.last_id, method=method, params=params))
        return self.last_id

    def read_more(self) -> None:
        if not select.select([self.output], [], [], PATIENCE)[0]:
            raise TimeoutError(f"the server says nothing after {self.seen[-3:]}")
        more = os.read(self.output.fileno(), 1 << 20)
        if not more:
            raise EOFError(f"the server ended with status {self.process.wait()}")
        self.unread += more

    def read(self) -> Message:
        while b"\r\n\r\n" not in self.unread:
            self.read_more()
        header, self.unread = self.unread.split(b"\r\n\r\n", 1)
        size = int(header.removeprefix(b"Content-Length: "))
        while len(self.unread) < size:
            self.read_more()
        message: Message = json.loads(self.unread[:size].decode())
        self.unread = self.unread[size:]
        self.seen.append(message)
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        elif "method" in message and "id" in message:
            self.write(encoded(id=message["id"], result=self.answer(message)))
        return message

    def answer(self, request: Message) -> Message | None:
        return {"applied": True} if "applyEdit" in request["method"] else None

    def read_until(self, is_wanted: Callable[[Message], object]) -> Message:
        while not is_wanted(message := self.read()):
            pass
        return message

    def find(self, is_wanted: Callable[[Message], object]) -> Message:
        """The same, unless such a message has been seen already."""
        known = [message for message in self.seen if is_wanted(message)]
        return known[-1] if known else self.read_until(is_wanted)

    def reply_to(self, number: int | str) -> Message:
        def is_reply(message: Message) -> bool:
            return "method" not in message and message["id"] == number

        return self.find(is_reply)

    def request(self, method: str, params: Any) -> Any:
        number = self.ask(method, params)
        reply = self.read_until(lambda message: "method" not in message and message["id"] == number)
        if "error" in reply:
            raise AssertionError(f"{method} failed: {reply['error']}")
        return reply["result"]

    def close(self) -> int:
        """Ends the server's input, and gives its status."""
        try:
            self.input.close()
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self.output.close()
