"""Input past a stated limit is refused, with the limit named."""
import gzip
import json
import math
import random
import resource
import signal
import subprocess
from fractions import Fraction

from harness import PATIENCE, PROGRAM, Case, main


def names(prefix, count):
    return " ".join(f"{prefix}{i}" for i in range(count))


def declared(states, symbols):
    return f"states {names('s', states)}\nsymbols {names('w', symbols)}\n"


def uniform(part, states):
    return "".join(f"{part} s{i}: uniform\n" for i in range(states))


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

    def test_a_model_is_within_the_limits_however_it_was_made(self):
        self.assertHolds(
            self.error(declared(26, 1000000) + uniform("emission", 26)), "stdin:28", "25000000"
        )
        arcs = declared(100, 2600) + "randomize\nconvert arc"
        self.assertIn("25000000", self.error(arcs))

    def test_long_numbers_are_refused_by_every_way_in(self):
        row = ["1e-9999"] * 400
        rows = declared(400, 400) + "".join(f"emission s{i}: {' '.join(row)}\n" for i in range(400))
        line = " ".join(row) + "\n"
        square = [row] * 400
        hmmlearn = json.dumps({"startprob_": row, "transmat_": square, "emissionprob_": square})
        hmmlearn = hmmlearn.replace('"1e-9999"', "1e-9999")
        for name, content, words in (
            ("m.hmm", rows, ""),
            ("m.csv", (",".join(row) + "\n") * 400, "transition"),
            ("m.json", hmmlearn, ""),
            ("m.txt", f"M= 400\nN= 400\nA:\n{line * 400}B:\n{line * 400}pi:\n{line}", ""),
        ):
            self.assertHolds(self.error(f"load {self.file(name, content)} {words}"), name, "500 MB")

    def test_long_numbers_add_up_over_a_script_but_a_row_counts_once(self):
        head = declared(2, 115000) + "rows partial\n"
        short = "emission s0: " + " ".join(f"w{k}=1e-9999" for k in range(4000)) + "\n"
        long = "emission s1: " + "1e-9999 " * 115000
        self.assertHolds(self.error(head + short + long), "stdin:5", "500 MB")
        self.script(head + short + long.replace("s1", "s0"))

    def test_a_model_file_is_refused_at_the_line_that_passes_a_limit(self):
        name = self.file("m.hmm", "states A\nsymbols H\n" + "add H\n" * 2000001)
        self.assertHolds(self.error(f"load {name}"), "m.hmm:2000003", "2000000 sequences")

    def test_a_long_factor_is_rounded_only_where_it_would_pass_the_limit(self):
        for symbols, exact in (200, True), (30000, False):
            weights = " ".join(f"1/{k}" for k in range(1, symbols + 1))
            [result] = self.results(
                declared(1, symbols) + f"emission s0: {weights}\nnormalize\nprint b(s0,w2)"
            )
            expected = Fraction(1, 3) / sum(Fraction(1, k) for k in range(1, symbols + 1))
            self.assertEqual(result["exact"], exact)
            self.assertAlmostEqual(Fraction(result["value"]), expected, 14)

    def test_a_long_pseudocount_or_end_does_not_lengthen_a_whole_model(self):
        tiny = Fraction(1, 10**9999)
        counted = self.values(
            declared(4, 50000)
            + "observe w1 w1; label s0 s0; set pseudocount 1e-9999\ntrain counts; print b(s0,w2)"
        )
        self.assertAlmostEqual(counted[0] / (tiny / (2 + 50000 * tiny)), 1, 12)
        total = "+".join(f"a(s0,s{j})" for j in range(400))
        drawn = self.values(declared(400, 2) + f"end {'1e-9999 ' * 400}\nrandomize; print {total}")
        self.assertAlmostEqual(drawn[0], 1, 12)

    def test_the_screens_of_a_lesson_cannot_each_keep_a_large_model(self):
        slide = f"states {names('s', 1000)}; " + uniform("transition", 1000).replace("\n", ";")
        slides = self.file("slides.txt", f"{slide}\n" + "transpose\nprint 1\n" * 40)
        self.assertIn("600 MB", self.error(f"present {slides}"))

    def test_exact_arithmetic_allows_an_expression_more_work(self):
        terms = "+".join(f"(1/{k})^75000" for k in range(3, 60, 2))
        self.assertIn("set arithmetic exact", self.error(f"print {terms}"))
        [value] = self.values(f"set arithmetic exact; print ln(({terms}) * 3^75000 * 2)")
        self.assertAlmostEqual(value, math.log(2), 12)

    def test_what_would_not_load_is_not_saved(self):
        self.file("old.hmm", "states kept\n")
        self.assertIn(
            "400 MB",
            self.error(f"states A; symbols {'w' * 999}; randomize; sample 500000; save old.hmm"),
        )
        self.assertEqual(self.read("old.hmm"), "states kept\n")

    def test_a_gzipped_file_that_was_cut_short_is_not_called_too_long(self):
        bases = random.Random(1).randbytes(3000000).translate(b"ACGT" * 64)
        whole = gzip.compress(b">x\n" + b"N" * 20000000 + bases, 1)
        name = self.file("cut.fa.gz", whole[: len(whole) * 9 // 10] + b"\xff" * 4)
        self.assertIn("cut short", self.error(f"read {name}"))

    def test_reading_stops_at_the_sequence_that_passes_the_limit(self):
        for content in b"HT\n" * 2000001, gzip.compress(b">c\nHTHT\n" * 2000001, 1):
            message = self.error(f"read {self.file('d', content)}", "coin")
            self.assertHolds(message, "d:", "at most 2000000 sequences")

    def test_lines_without_data_are_not_counted_as_sequences(self):
        for content in "HT\n" + "# T\n,\n" * 2000001, ">a\nHT\n" + ">b\n;T\n" * 2000001:
            self.assertEqual(self.values(f"read {self.file('d', content)}; print T", "coin"), [2])

    def test_the_blocks_of_bgzip_add_up(self):
        def block(text):
            plain = gzip.compress(text)
            length = (len(plain) + 7).to_bytes(2, "little")
            return plain[:3] + b"\4" + plain[4:10] + b"\6\0BC\2\0" + length + plain[10:]

        name = self.file("a", block(b"HT" * 32000) * 3 + block(b""))
        self.assertEqual(self.values(f"read {name}; print T", "coin"), [192000])

    def test_a_gzipped_file_is_refused_wherever_it_is_cut_or_damaged(self):
        member = gzip.compress(b"HTTH\n")
        cut = [member + member[:length] for length in range(1, len(member))]
        damaged = [
            member + member[:at] + bytes([member[at] ^ 0x55]) + member[at + 1:] + member
            for at in (0, 1, 2, 12, len(member) - 8, len(member) - 1)
        ]
        for content in cut + damaged:
            message = self.error(f"read {self.file('d', content)}", "coin")
            self.assertIn("damaged or cut short", message)

    def test_an_endless_pipe_is_refused_and_a_long_one_is_read_whole(self):
        with subprocess.Popen(["yes", "H"], stdout=subprocess.PIPE) as endless:
            done = subprocess.run(
                [PROGRAM, "coin", "-e", "read -"],
                stdin=endless.stdout,
                capture_output=True,
                env=self.env,
                timeout=PATIENCE,
            )
        self.assertIn(b"400 MB", done.stderr)
        block = "".join(random.Random(2).choices("HT", k=99991))
        tosses = block * 400
        script = "states H T; read -; train counts; print a(H,T)"
        done = self.run_program("--json", "-e", script, stdin=tosses)
        self.assertEqual(
            Fraction(json.loads(done.stdout.splitlines()[-1])["value"]),
            Fraction(tosses.count("HT"), tosses[:-1].count("H")),
        )

    def capped(self, commands):
        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))

        if self.run_program("--version", preexec_fn=cap).returncode:
            self.skipTest("a sanitized build cannot start under a cap on memory")
        done = self.run_program(stdin=commands + "\n", preexec_fn=cap)
        if done.stderr.startswith("qemu"):
            self.skipTest("qemu itself needs more memory than the cap")
        return done

    def test_a_job_asks_for_its_memory_first(self):
        for commands in (
            "load coin; sample 200000000",
            "load coin; sample 1 2000000",
            declared(4000, 2) + "randomize",
            declared(2000, 2)
            + "start uniform\n"
            + uniform("transition", 2000)
            + uniform("emission", 2000)
            + "observe w0; print likelihood",
            declared(1000, 2) + "randomize; observe w0; train restarts 4",
        ):
            done = self.capped(commands)
            self.assertEqual(done.returncode, 1, commands[-40:])
            self.assertIn("MB more memory", done.stderr)

    def test_running_out_of_memory_is_an_error_and_no_abort(self):
        self.file("lines", "HT\n" * 2000000)
        for commands in (
            "load coin; read lines",
            declared(1, 100000) + "emission s0: " + "1e-9999 " * 100000,
            declared(20, 1000000) + uniform("emission", 20),
        ):
            done = self.capped(commands)
            self.assertEqual(done.returncode, 1, commands[-40:])
            self.assertIn("memory", done.stderr)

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
