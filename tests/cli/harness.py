"""Runs the built program in a scratch folder of its own, as a script or in a real terminal."""
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
import unittest
from fractions import Fraction
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("HMMLAB", str(ROOT / "build" / "hmmlab"))
PATIENCE = int(os.environ.get("PATIENCE", 60))  # seconds

if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.env = {
            name: value
            for name, value in os.environ.items()
            if name not in ("NO_COLOR", "VISUAL", "TMUX")
        }
        self.env.update(
            XDG_STATE_HOME=str(self.folder / "state"),
            HOME=str(self.folder),
            LC_ALL="C.UTF-8",
            INPUTRC=os.devnull,
            EDITOR="true",
        )

    def file(self, name, content):
        """Writes text or bytes into the scratch folder, and returns the name."""
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def run_program(self, *arguments, stdin="", **options):
        return subprocess.run(
            [PROGRAM, *arguments],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=self.folder,
            env=self.env,
            timeout=PATIENCE,
            check=False,
            **options,
        )

    def script(self, commands, *arguments):
        """Pipes in commands that must succeed, and returns the finished process."""
        done = self.run_program(*arguments, stdin=commands + "\n")
        self.assertEqual(done.returncode, 0, done.stderr)
        return done

    def output(self, commands, *arguments):
        return self.script(commands, *arguments).stdout

    def error(self, commands, *arguments):
        """Pipes in commands that must fail, and returns standard error."""
        done = self.run_program(*arguments, stdin=commands + "\n")
        self.assertEqual(done.returncode, 1, done.stdout + done.stderr)
        self.assertNotIn("Sanitizer", done.stderr)
        self.assertNotIn("runtime error", done.stderr)
        return done.stderr

    def results(self, commands, *arguments):
        lines = self.output(commands, "--json", *arguments).splitlines()
        return [json.loads(line) for line in lines]

    def values(self, commands, *arguments):
        """What each `print` gave: a Fraction, or a list of names."""
        printed = [r["value"] for r in self.results(commands, *arguments) if "value" in r]
        return [value if isinstance(value, list) else Fraction(value) for value in printed]

    def assertHolds(self, text, *parts):
        for part in parts:
            self.assertIn(part, text)

    def terminal(self, *arguments, size=(80, 24), shell=None):
        """The program under tmux; or the shell command given, in which $HMMLAB names it."""
        return Terminal(self, shell or shlex.join([PROGRAM, *arguments]), size)


class Terminal:
    count = 0

    def __init__(self, case, command, size):
        Terminal.count += 1
        self.case = case
        self.socket = str(case.folder / f"tmux{Terminal.count}")
        self.tmux(
            "-u",
            "-f",
            os.devnull,
            "new-session",
            "-d",
            "-x",
            str(size[0]),
            "-y",
            str(size[1]),
            f"trap : INT; {command}; echo status $?; sleep {PATIENCE}",
        )
        case.addCleanup(self.close)

    def tmux(self, *arguments, check=True):
        # Closing a terminal sends SIGCONT, which can hang LeakSanitizer's check at exit for ever.
        settings = {"SHELL": "/bin/sh", "HMMLAB": PROGRAM, "ASAN_OPTIONS": "detect_leaks=0"}
        return subprocess.run(
            ["tmux", "-S", self.socket, *arguments],
            capture_output=True,
            check=check,
            encoding="utf-8",
            cwd=self.case.folder,
            env={**self.case.env, **settings},
        ).stdout

    def close(self):
        self.tmux("kill-server", check=False)

    def screen(self):
        """A view hides the cursor, and has drawn all of a frame once that is in the corner."""
        cursor = "#{cursor_flag} #{cursor_x} #{e|-:#{pane_height},#{cursor_y}}"
        for _ in range(100):
            both = self.tmux("display-message", "-p", cursor, ";", "capture-pane", "-p")
            place, screen = both.split("\n", 1)
            if place.startswith("1") or place == "0 0 1":
                break
            time.sleep(0.02)
        return screen

    def keys(self, *names):
        self.tmux("send-keys", *names)

    def type(self, line):
        self.tmux("send-keys", "-l", "--", line)
        self.keys("Enter")

    def until(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not condition(screen := self.screen()):
            self.case.assertLess(time.monotonic(), deadline, f"waited for {what}:\n{screen}")
            time.sleep(0.02)
        return screen

    def wait_for(self, text):
        return self.until(lambda screen: text in screen, repr(text))

    def wait_for_prompt(self, prompt="hmmlab>"):
        return self.until(lambda screen: screen.rstrip().endswith(prompt), prompt)


def main():
    unittest.main()
