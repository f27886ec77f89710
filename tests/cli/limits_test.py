"""Input past a stated limit is refused, with the limit named."""
import signal
import subprocess

from harness import PATIENCE, PROGRAM, Case, main


def names(prefix, count):
    return " ".join(f"{prefix}{i}" for i in range(count))


class Limits(Case):
    def test_each_limit(self):
        self.file("self", "run self")
        for commands, limit in (
            (f"states {names('s', 4097)}", "4096 states"),
            (f"states {names('s', 513)}; emits arc", "512 states"),
            (f"emits arc; states {names('s', 513)}", "512 states"),
            (f"symbols {names('w', 1000001)}", "1000000 symbols"),
            (f"states {'s' * 1001}", "1000 bytes"),
            (f"states {names('s', 300)}; symbols {names('w', 90000)}; randomize", "25000000"),
            ("sample 300000001", "300000000"),
            ("sample 1000 1000000", "300000000 observations"),
            (f"print {'1' * 100001}", "100000 digits"),
            ("print 1e10001", "±10000"),
            ("print 9^9^9", "the limit is"),
            ("print " + "*".join(["7^400000"] * 20), "digits"),
            ("print exp(1e300)", "too large"),
            ("print " + "(" * 101 + "1" + ")" * 101, "100 deep"),
            ("print " + "-" * 100000 + "1", "100 deep"),
            ("run self", "8 deep"),
            ("sample 3000000; forward", "12000000"),
            ("paths 200001", "200000"),
            ("predict 1000001", "1000000"),
            ("train restarts 10001", "10000"),
        ):
            self.assertIn(limit, self.error(commands, "coin"), commands[:40])

    def test_the_largest_model_works(self):
        arcs = "\n".join(f"transition s{i}: s{(i + 1) % 4096}" for i in range(4096))
        name = self.file("ring.hmm", f"states {names('s', 4096)}\nstart s0\n{arcs}\n")
        self.assertEqual(
            self.values("observe s0 ? s2; print likelihood; print stationary(s7) * 4096", name),
            [1, 1],
        )

    def test_control_characters_never_reach_the_terminal(self):
        for command in ("load", "run", "read", "grade", "lesson", "present"):
            name = self.file("bad.md", "# title \x1b[2J\x07\nstates \x1b]0;x\x07 \u009b1m\n")
            done = self.run_program("coin", "-e", f"{command} {name}")
            self.assertNotRegex(done.stdout + done.stderr, "[\x07\x1b\x9b]", command)

    def test_ctrl_c_ends_a_script_by_its_signal(self):
        with subprocess.Popen(
            [PROGRAM, "casino", "-e", "sample 500000; randomize; train 1000000"],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=self.env,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            self.assertIn(b"interrupted", process.communicate(timeout=PATIENCE)[1])
            self.assertEqual(process.returncode, -signal.SIGINT)


main()
