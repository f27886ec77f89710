"""Model files, definitions, scripts, expressions and the command line."""
import decimal
import math
import os
import random
import resource
import stat
from fractions import Fraction as F

from harness import ROOT, Case, main

COIN = (ROOT / "lessons" / "models" / "coin.hmm").read_text(encoding="utf-8")
LIKELIHOOD = F(239, 2592)


class Definitions(Case):
    def test_numbers_are_read_exactly(self):
        self.assertEqual(
            self.values(
                (
                    "start .25 25% 5e-1; transition 2: 3=2/3, 2 = 1/3\n"
                    "print start(1); print start(2); print start(3); print a(2,3); print a(2,1)"
                ),
                "coin",
            ),
            [F(1, 4), F(1, 4), F(1, 2), F(2, 3), 0],
        )

    def test_row_sums(self):
        for row in ("0.333 0.333 0.333", "0.33 0.33 0.33", "0.334 0.333 0.334"):
            done = self.script(f"start {row}; print start(2)", "coin")
            self.assertEqual(done.stderr.count("used as written"), 1)
            self.assertEqual(done.stdout.split()[-1], row.split()[1])
        self.assertEqual(
            self.script("start 0.3333333333 0.3333333333 0.3333333333", "coin").stderr, ""
        )
        for row in (
            "~0.33 0.33 0.33",
            "0.3 0.3 0.3",
            "0.330 0.330 0.330",
            "1/3 1/3 33/100",
            "0.32 0.33 0.33",
        ):
            self.assertHolds(
                self.error(f"start {row}; show", "coin"), "start sums to", "`normalize`"
            )

    def test_a_refused_row_is_refused_at_the_end_of_a_script_too(self):
        self.assertIn(
            "stdin:2: transition 1 sums to 3/2",
            self.error("\ntransition 1: 1/2 1/2 1/2\nemission 1: 1 0", "coin"),
        )

    def test_later_lines_can_put_a_row_right(self):
        for repair, value in (
            ("normalize", F(2, 3)),
            ("rows partial", F(1, 2)),
            ("end 1/4 0 0", F(1, 2)),
            ("transition 1: 1 0 0", 1),
        ):
            self.assertEqual(
                self.values(f"transition 1: 1/2 1/4 0\n{repair}\nprint a(1,1)", "coin"), [value]
            )

    def test_a_new_model_takes_nothing_over_from_the_old(self):
        boxes = (ROOT / "lessons" / "models" / "boxes.hmm").read_text(encoding="utf-8")
        for old in ("coin", "eisner", "janet", "fever", "lift"):
            text = self.output(boxes + "forward; viterbi", old)
            self.assertHolds(text, "Three boxes", "0.130218", "δ(1)", "\n1  red")

    def test_rows_in_a_word(self):
        self.assertEqual(
            self.values(
                (
                    'start "2"; transition 3: uniform; emission 1: T\n'
                    "print start(2); print a(3,1); print b(1,T)"
                ),
                "coin",
            ),
            [1, F(1, 3), 1],
        )

    def test_undo_takes_back_the_names_that_data_supplied(self):
        self.assertEqual(
            self.values(
                "observe a b; label X Y; add c; undo; add d c; label Y Z; train counts\n"
                "print b(Y,d); print b(Z,c); print N"
            ),
            [F(1, 2), 1, 3],
        )
        self.assertIn("not a symbol", self.error("observe a; label X; add c; undo; print b(X,c)"))

    def test_a_chains_data_follows_its_states(self):
        chain = "states A B; observe A A B\n"
        self.assertEqual(self.values(chain + "states B C A; train counts; print start(A)"), [1])
        self.assertIn("was dropped", self.script(chain + "states X; symbols y").stderr)

    def test_a_comma_can_be_a_word(self):
        self.assertEqual(
            self.values("observe yes , no; label A , B; train counts; print best_path"),
            [["A", ",", "B"]],
        )
        self.assertEqual(self.values("observe T , H, T; print likelihood", "coin"), [LIKELIHOOD])
        self.assertIn('write ","', self.error("symbols the . ,"))

    def test_transpose_finds_the_refused_matrix(self):
        self.assertEqual(
            self.values(
                "emission rain: .9 .2; emission dry: .1 .8; transpose; print b(dry,none)",
                "umbrella",
            ),
            [F(4, 5)],
        )

    def test_names_are_names(self):
        self.assertEqual(
            self.values(
                'states 2 1 "a b" <s>; start 1=1/4 "a b"=1/4 <s>=1/2\n'
                'print start(1); print start("a b"); print start(2); print start(<s>)'
            ),
            [F(1, 4), F(1, 4), 0, F(1, 2)],
        )

    def test_new_symbols_keep_what_still_fits(self):
        self.assertEqual(
            self.values("symbols T edge H; print likelihood; print b(3,T)", "coin"),
            [LIKELIHOOD, F(2, 3)],
        )
        self.assertHolds(self.script("symbols x y", "coin").stderr, "emissions", "data")

    def test_sequences(self):
        one, other, both, missing = self.values(
            (
                "add H; print likelihood; use 1; print likelihood; print total_likelihood\n"
                "observe T; append ? T; print likelihood"
            ),
            "coin",
        )
        heads, tails = self.values("print likelihood; observe TTT; print likelihood", "coin")
        self.assertEqual(
            (one, other, both, missing),
            (F(11, 18), LIKELIHOOD, F(11, 18) * LIKELIHOOD, heads + tails),
        )

    def test_errors_name_the_cause(self):
        for commands, message in (
            ("foward", "Did you mean 'forward'?"),
            ("a(1,2) = 0.3", "`transition 1: P...`"),
            ("beta(1,2) = 0.3", "`check beta(1,2) = 0.3`"),
            ("transition", "give one row"),
            ("emission H: 1 0 0", "each of its columns"),
            ("start 1/2 1/2", "one for each state"),
            ("start 0,5 0,5 0", "a point, not a comma"),
            ("start 1=1/2 1=1/2", "given twice"),
            ("start 1=1/2 1/2", "every entry"),
            ("transition 4: 1 0 0", "'4' is not a state"),
            ("states A A", "named twice"),
            ("emission 1 -> 2: 1 0", "`emits arc`"),
            ("emits arrivel", "Did you mean 'arrival'?"),
            ("label 1 2", "needs 4 labels"),
            ("use 2", "from 1 to 1"),
            ('observe "H', "never closed"),
            ("print alpha(4,1)", "from 0 to 3"),
            ("print alpha(1)", "alpha(t,i)"),
            ("print alfa(1,1)", "Did you mean 'alpha'?"),
            ("print 1/0", "division by zero"),
            ("print ln(-1)", "no logarithm"),
            ("print best_path + 1", "not a number"),
            ("print psi(0,1)", "first column"),
            ("print xi(3,1,1)", "last column"),
            ("print joint(1,2)", "4 columns"),
            ("print end(1)", "no `end`"),
            ("print (1", "')'"),
            ("print ln(0) + 1", "cannot be computed"),
            ("explain 1 + 1", "just one quantity"),
            ("forward sideways", "Write it as `forward [raw|normalized|scaled]"),
            ("set digits 0", "from 1 to"),
            ("set colour on", "can come: numbers, digits"),
            ("undo", "nothing to undo"),
            ("show\x1b[2J", "control"),
            ("load casnio", "'casino'"),
            ("forward > a.xyz", "names no format"),
            ("clear; forward", "no model yet"),
            ("states A; start 1; show; forward", "transition A"),
            ("symbols ?", "missing observation"),
            ("freeze all", "start, transition"),
        ):
            self.assertIn(message, self.error(commands, "coin"), commands)

    def test_new_asks_for_each_part(self):
        answers = "new\nRain Sun\ndry wet\n\n1/2 1/2\n\n0.7 0.3\n0.4 0.6\n0.1 0.9\n0.8 0.2\nwet\n"
        self.assertEqual(self.values(answers + "print likelihood"), [F(11, 20)])
        self.assertIn("sums to 2", self.error("new\nA B\n\n1 1"))
        self.assertIn("with the chance of stopping, that row sums to 1.5",
                      self.error("new\nA B\n\n1 0\n0.5 0.5\n0.1 0.9"))
        again = "new\nX Y Z\nback\nback front\n\n1 0\nhelp\nback\n1/4 3/4\n0 1\n0 1\n\n"
        self.assertHolds(self.output(again + "print start(front) + a(back,front)"),
                         "unless your book draws an End", "7/4")
        self.assertEqual(self.values("new\nA B\ncancel\nprint likelihood", "coin"), [LIKELIHOOD])


class Expressions(Case):
    def test_arithmetic(self):
        cases = {
            "1 + 2 * 3 ^ 2": 19,
            "-2^2": -4,
            "2^-2": F(1, 4),
            "2^3^2": 512,
            "1/2/4": F(1, 8),
            "(1/12)(7/24)": F(7, 288),
            "50% · 3": F(3, 2),
            "log2(1/8)": -3,
            "ln(1)": 0,
            "log10(0.001)": -3,
            "0^0": 1,
            "N^(T+1)": 81,
            "α(T,3)": F(451, 5184),
            "joint(best_path)": F(4, 81),
            "sigma(2,tau(3,3))": F(2, 27),
            "prior(2 3 3)": F(1, 6),
            "b(2,3,T)": F(1, 2),
            "possible_paths": 5,
            "α₂(3) + alpha_1(2)": F(53, 432) + F(1, 12),
            "ξ₁(2,3)": F(36, 239),
        }
        results = self.results("\n".join(f"print {text}" for text in cases), "coin")
        self.assertEqual(
            results, [{"value": str(value), "exact": True} for value in cases.values()]
        )

    def test_rounded_values_say_so(self):
        for text, value in (("4^0.5", 2), ("exp(ln(3))", 3), ("ln(likelihood)", -2.383722)):
            (result,) = self.results(f"print {text}", "coin")
            self.assertFalse(result["exact"])
            self.assertGreaterEqual(sum(c.isdigit() for c in result["value"]), 15)
            self.assertAlmostEqual(float(result["value"]), value, 5)


class Files(Case):
    def test_untidy_files_give_the_same_result(self):
        for text in (
            "\ufeff" + COIN.replace("\n", "\r\n"),
            COIN.replace("\n", "\r"),
            COIN.replace(" ", "\t"),
            COIN.replace(" ", "\u00a0"),
            COIN.rstrip(),
            COIN.replace("\n", "  \n\n"),
            COIN.replace("states ", "States: "),
        ):
            self.assertEqual(
                self.values("print likelihood", self.file("m.hmm", text)), [LIKELIHOOD]
            )

    def test_a_model_file_cannot_run_commands(self):
        for line in ("save out.hmm", "forward > out.txt", "run other"):
            self.assertIn("m.hmm:2:", self.error("", self.file("m.hmm", f"states A\n{line}\n")))
        self.assertEqual([p.name for p in self.folder.iterdir() if p.is_file()], ["m.hmm"])

    def test_a_semicolon_in_a_credit_is_text(self):
        name = self.file("m.hmm", COIN.replace("A lecture example", "Smith; symbols and signs"))
        self.assertIn("Smith; symbols and signs", self.output("show", name))

    def test_a_parameter_that_training_made_tiny_can_be_saved_and_loaded(self):
        question = "print ln(likelihood); print ln(a(1,1) * a(1,2) * a(1,3) * start(2))"
        before = self.values(f"observe HHHHHTTTTT; train 300; save m.hmm; {question}", "coin")
        self.assertRegex(self.read("m.hmm"), r"e-\d{6}")
        for kept, loaded in zip(before, self.values(question, "m.hmm"), strict=True):
            self.assertAlmostEqual(kept, loaded, 8)

    def test_whatever_a_command_makes_of_rounded_rows_loads_again(self):
        dice = random.Random(4)
        changes = (
            "normalize",
            "convert state",
            "convert arrival",
            "train 1",
            "train viterbi",
            "train 100",
            "freeze transition A; train 1",
            "freeze end; randomize",
        )

        def row(total):
            first = dice.random() * total
            places = dice.choice((3, 17))
            return f"{first:.{places}f} {total - first:.{places}f}"

        for _ in range(60):
            commands = (
                "states A B; symbols x y; emits departure; start 0 1; end 0.3 0; "
                f"transition A: {row(0.7)}; transition B: {row(1)}; emission A: {row(1)}; "
                f"emission B: {row(1)}; observe xyy; "
                + "; ".join(dice.sample(changes, 2))
            )
            [kept] = self.values(commands + "; save m.hmm; print likelihood")
            self.assertAlmostEqual(kept, self.values("print likelihood", "m.hmm")[0], 14, commands)

    def test_saving_again_does_not_move_a_tiny_number(self):
        dice = random.Random(5)
        row = " ".join(
            f"~{dice.random()}e-{dice.randrange(10 ** dice.randint(3, 7) - 9)}" for _ in range(500)
        )
        states = " ".join(f"s{k}" for k in range(500))
        self.script(f"rows loose; states {states}; start {row}; save a.hmm; load a.hmm; save b.hmm")
        self.assertEqual(self.read("a.hmm"), self.read("b.hmm"))
        for typed, saved in zip(row.split(), self.read("a.hmm").split()[-500:]):
            with decimal.localcontext(decimal.Context(Emin=decimal.MIN_EMIN)):
                self.assertAlmostEqual(
                    decimal.Decimal(saved[1:]) / decimal.Decimal(typed[1:]), 1, 15
                )

    def test_a_rounded_number_may_have_a_far_exponent(self):
        self.assertAlmostEqual(
            self.values("print ln(~2.5e-9999999) + 9999999 * ln(10)")[0], math.log(2.5), 7
        )
        self.assertAlmostEqual(self.values("print ~2.5e-20000 * 10^20000")[0], F(5, 2), 14)
        self.assertIn("±10000000", self.error("print ~1e-10000001"))

    def test_saving_says_when_a_fraction_is_too_long_to_keep(self):
        for digits, too_long in (6000, False), (60000, True):
            weights = [F(1, 10**digits + k) for k in (1, 3, 7)]
            done = self.script(
                f"states A B C; start {' '.join(map(str, weights))}; normalize; save m.hmm"
            )
            self.assertEqual("too long for a model file" in done.stderr, too_long)
            [loaded] = self.values("print start(A)", "m.hmm")
            self.assertAlmostEqual(loaded, F(1, 3), 15)
            self.assertEqual(loaded == weights[0] / sum(weights), not too_long)

    def test_json_loads_again_when_its_fractions_just_miss_1(self):
        self.script(
            "states A B; symbols x; emits arrival; start 4/9 5/9; transition A: "
            "0.46326017660240215 0.5367398233975978; transition B: 0.01 0.99; "
            "emission A: 1; emission B: 1; convert state; save m.json"
        )
        self.assertAlmostEqual(
            self.values("print start(A)", "m.json")[0],
            F(4, 9) * F("0.46326017660240215") + F(5, 900),
            15,
        )

    def test_an_unseen_word_is_saved_as_the_symbol_that_it_became(self):
        model = "states A; symbols a u zz; unknown u; start 1; transition A: 1; observe a dog; "
        for change, symbols in ("symbols a u", 2), ("symbols a u dog", 3), ("unknown zz", 3):
            row = "1/4 3/4" + " 0" * (symbols - 2)
            self.script(model + f"{change}; emission A: {row}; save m.hmm")
            self.assertEqual(self.values("print likelihood", "m.hmm"), [F(3, 16)], change)

    def test_a_row_that_misses_1_with_its_end_loads_again(self):
        for model in (
            "end ~1 0.91; transition H: 0.1 0",
            "rows loose; end 0.1 0.91; transition E: 0.7 0; normalize; transition H: 0.1 0",
        ):
            self.script(f"states E H; {model}; save m.hmm")
            self.assertIn("transition H sums to 1.01", self.script("load m.hmm").stderr)

    def test_saving_is_exact(self):
        for model, change in (
            ("coin", 'title "a; #b"; freeze emission 2; label 2 2 3 3; add H?'),
            ("eisner", "train 1"),
            ("casino", "train 3; name rolls"),
            ("boxes", "start 0.330 0.335 0.334"),
            ("lift", "train 2"),
            ("janet", ""),
        ):
            questions = "\nprint likelihood; show"
            before = self.results(f"{change}\nsave m.hmm" + questions, model)[-2:]
            self.assertEqual(self.results(questions, "m.hmm")[0], before[0], model)
            self.script("save again.hmm", "m.hmm")
            self.assertEqual(self.read("again.hmm"), self.read("m.hmm"))

    def test_stored_formats_still_open(self):
        sample = str(ROOT / "tests" / "stored" / "model-format-1.hmm")
        self.assertEqual(
            self.values("print likelihood; print true_path; use 2; print likelihood", sample),
            [F(1, 16), ["a b", "<s>"], F(1, 8)],
        )
        self.assertIn("newer hmmlab", self.error("", self.file("m.hmm", "format 4\n" + COIN)))

    def test_a_failed_save_leaves_the_old_file(self):
        self.file("m.hmm", "precious")
        done = self.run_program(
            "casino",
            "-e",
            "save m.hmm",
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        )
        self.assertEqual((done.returncode, self.read("m.hmm")), (1, "precious"))
        self.assertEqual([p.name for p in self.folder.iterdir() if p.is_file()], ["m.hmm"])

    def test_saving_keeps_links_and_modes(self):
        real = self.folder / self.file("real.hmm", "")
        real.chmod(0o600)
        os.symlink("real.hmm", self.folder / "link.hmm")
        self.script("save link.hmm", "coin")
        self.assertIn("Three coins", self.read("real.hmm"))
        self.assertEqual(stat.S_IMODE(real.stat().st_mode), 0o600)
        real.chmod(0o664)
        self.run_program("coin", "-e", "save real.hmm", umask=0o077)
        self.assertEqual(stat.S_IMODE(real.stat().st_mode), 0o664)

    def test_edit(self):
        self.env["EDITOR"] = "sed -i 's/observe T H T/observe H/'"
        self.assertEqual(
            self.values("edit; print likelihood; undo; print likelihood", "coin"),
            [F(11, 18), LIKELIHOOD],
        )
        self.env["EDITOR"] = "sed -i 's/^start 1/start 2/'"
        self.assertHolds(self.error("edit", "coin"), "start sums to", "opens your text again")
        self.env["EDITOR"] = "false"
        self.assertIn("editor failed", self.error("edit", "coin"))

    def test_edit_keeps_data_too_long_to_show(self):
        self.env["EDITOR"] = "sed -i 's/^start.*/start 1 0/'"
        self.assertEqual(
            self.values("sample 30000; edit; print T; print start(F)", "casino"), [30000, 1]
        )


class CommandLine(Case):
    def test_scripts_run_in_order(self):
        self.file("s.txt", "\ufeffobserve H\r\nprint likelihood\r\n")
        done = self.run_program(
            "coin", "-e", "print 1", "-f", "s.txt", "-e", "undo; run s.txt; quit; print 2"
        )
        self.assertEqual(done.stdout, "1\n" + "11/18 ≈ 0.6111\n" * 2)

    def test_a_script_stops_at_its_first_error(self):
        done = self.run_program("-f", self.file("s.txt", "print 1\n\nforward\nprint 2"))
        self.assertEqual((done.returncode, done.stdout), (1, "1\n"))
        self.assertIn("s.txt:3: there is no model yet", done.stderr)

    def test_usage(self):
        for arguments in (["--bogus"], ["coin", "boxes"], ["-e"], ["--format", "docx"]):
            self.assertEqual(self.run_program(*arguments).returncode, 2)
        self.assertIn("GPL-3.0-or-later", self.output("", "--version"))
        self.assertIn("--json", self.output("", "--help"))

    def test_ascii_and_the_c_locale(self):
        commands = "forward; viterbi; explain gamma(1,2); train 1; help; draw trellis"
        self.assertTrue(self.output(commands, "--ascii", "coin").isascii())
        self.env["LC_ALL"] = "C"
        self.assertTrue(self.output(commands, "coin").isascii())
        self.assertEqual(
            self.run_program("-e", "states é 雨; start 1 0; print start(é)").stdout, "1\n"
        )

    def test_only_print_writes_a_value(self):
        results = self.results(
            "forward; viterbi; show; explain beta(1,1); compare; set; train 1", "coin"
        )
        self.assertEqual([list(r).count("value") for r in results], [0] * 7)
        self.assertEqual(results[0]["tables"][0]["rows"][2], ["2", "0", "1/48", "53/432", "31/216"])

    def test_every_help_example_runs(self):
        entries = self.results("help all")[0]["text"]
        examples = [
            line.removeprefix("Example: ") for line in entries if line.startswith("Example: ")
        ]
        self.assertGreater(len(examples), 50)
        for example in examples:
            done = self.run_program("coin", "-e", example)
            self.assertEqual(done.returncode, 0, f"{example}: {done.stderr}")
        self.assertIn("back-pointer", self.output("help psi"))


main()
