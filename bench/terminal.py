"""hmmlab on a pseudo-terminal of 80 by 24."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager

from measure import HMMLAB

LONGEST_WAIT, QUIET = 30, 0.15


class Terminal:
    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor

    def type(self, keys: str, until: str = "") -> float:
        """Seconds to the last byte of the answer: it must hold `until`, and then fall quiet."""
        begun = last = time.perf_counter()
        os.write(self.descriptor, keys.encode())
        answer = b""
        while True:
            complete = bool(answer) and until.encode() in answer
            if not select.select([self.descriptor], [], [], QUIET if complete else LONGEST_WAIT)[0]:
                break
            answer += os.read(self.descriptor, 1 << 16)
            last = time.perf_counter()
        if not complete:
            sys.exit(f"{keys!r} got no answer with {until!r}, only {answer[-300:]!r}")
        return last - begun


@contextmanager
def prompt(*arguments: str) -> Iterator[Terminal]:
    master, slave = pty.openpty()
    fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    environment = {**os.environ, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
    child = subprocess.Popen([HMMLAB, "-i", *arguments], stdin=slave, stdout=slave, stderr=slave,
                             env=environment, start_new_session=True)
    os.close(slave)
    try:
        terminal = Terminal(master)
        terminal.type("", until="hmmlab>")
        yield terminal
    finally:
        child.kill()
        child.wait()
        os.close(master)
