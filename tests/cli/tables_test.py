"""Tables, explanations and the commands that answer questions about a model."""
import re
from fractions import Fraction
from fractions import Fraction as F

from harness import Case, main

LECTURE = {
    "forward": [
        "0|1/3|1/3|1/3|1",
        "1|0|0 + 1/12 = 1/12|0 + 1/12 + 2/9 = 11/36|7/18 ≈ 0.3889",
        "2|0|0 + 1/48 = 1/48|0 + 1/48 + 11/108 = 53/432|31/216 ≈ 0.1435",
        "3|0|0 + 1/192 = 1/192|0 + 1/192 + 53/648 = 451/5184|239/2592 ≈ 0.0922",
    ],
    "backward": [
        "3|1|1|1|1",
        "2|0 + 0 + 0 = 0|1/4 + 1/4 = 1/2|2/3|7/18 ≈ 0.3889",
        "1|0 + 1/6 + 2/9 = 7/18|1/8 + 1/6 = 7/24|2/9|65/216 ≈ 0.3009",
        "0|0 + 0 + 0 = 0|7/96 + 1/18 = 37/288|4/27|239/2592 ≈ 0.0922",
    ],
    "posterior": [
        "0|(1/3)(0) = 0|(1/3)(37/288) = 37/864|(1/3)(4/27) = 4/81|239/2592",
        "1|(0)(7/18) = 0|(1/12)(7/24) = 7/288|(11/36)(2/9) = 11/162|239/2592",
    ],
    "viterbi": [
        "0|1/3|–|1/3|–|1/3|–|3",
        "1|0|1|max{0, 1/12} = 1/12|2|max{0, 1/12, 2/9} = 2/9|3|3",
        "2|0|1|max{0, 1/48} = 1/48|2|max{0, 1/48, 2/27} = 2/27|3|3",
        "3|0|1|max{0, 1/192} = 1/192|2|max{0, 1/192, 4/81} = 4/81|3|3",
    ],
}


class Tables(Case):
    def cells(self, commands, *arguments):
        return re.sub(" {2,}", "|", self.output(commands, *arguments))

    def table(self, commands, *arguments, which=0):
        return self.results(commands, *arguments)[-1]["tables"][which]["rows"]

    def test_the_coin_lecture(self):
        for command, rows in LECTURE.items():
            self.assertIn("\n".join(rows), self.cells(command, "coin"))
            self.assertEqual(self.output(f"step {command}", "coin"), self.output(command, "coin"))

    def test_no_variant_is_ignored(self):
        for command in ("forward", "xi", "counts", "paths", "predict", "stationary", "absorption",
                        "show", "filter", "draw model", "draw trellis", "plot from 0"):
            plain = self.output(command, "coin")
            for word in ("scaled", "ln", "from 2", "to 1", "top 1"):
                done = self.run_program("coin", "-e", f"{command} {word}")
                self.assertNotEqual(done.stdout, plain, f"{command} {word}")
                if done.returncode:
                    self.assertRegex(done.stderr,
                                     f"(no use for|did not expect|hmmlab:) .{word.split()[0]}")
        self.assertEqual(self.output("set table top 1 scaled; counts", "coin"),
                         self.output("counts", "coin"))

    def test_top_folds_the_other_states(self):
        for command, fold in (("forward", sum), ("backward", max), ("viterbi", max)):
            whole, top = (self.results(f"{command} fraction {words}", "janet")[0]["tables"][0]
                          for words in ("", "top 3"))
            folded = [c for c in whole["columns"] if c[0] in "αβδ" and c not in top["columns"]]
            self.assertEqual(len(folded), 4)
            for long, short in zip(whole["rows"], top["rows"]):
                cells = dict(zip(whole["columns"], long))
                cells["4 others"] = str(fold(Fraction(cells[c]) for c in folded))
                self.assertEqual(short, [cells[c] for c in top["columns"]])
        self.assertEqual(self.output("posterior top 7", "janet"), self.output("posterior", "janet"))
        self.assertEqual(self.output("set table top 2; xi top all", "janet"),
                         self.output("xi", "janet"))
        self.assertIn("number of states", self.error("forward top 0", "janet"))

    def test_less_noise(self):
        self.assertEqual(self.output("forward values", "eisner").split("The last")[0].count("≈"), 1)
        self.assertIn("2/11 ≈ 0.1818", self.output("stationary", "weather"))
        self.assertNotIn("2/11", self.output("stationary decimal", "weather"))
        self.assertIn("ψ(JJ)|–|–|MD|–|–", self.cells("viterbi across values", "janet"))
        self.assertNotRegex(self.output("observe " + "HT" * 30 + "; print likelihood; "
                                        "explain alpha(60,3); forward", "coin"), r"\d{25}")

    def test_a_long_sum_goes_from_its_largest_term(self):
        """From VB, 1.609e-11 · 0.2231 · 0.506099; from RB, 5.328e-11 · 0.0479 · 0.506099."""
        self.assertRegex(self.output("explain delta(4,DT)", "janet"),
                         r"≈ max\{1.816e-12, 1.29\de-12, .*, zeros\}")

    def test_a_chain_has_only_its_own_terms(self):
        text = self.output("explain alpha(4,rain); explain beta(2,sunny); explain alpha(1,sunny); "
                           "explain alpha(2,rain)", "weather")
        self.assertHolds(text, "α₃(sunny) · a(sunny,rain)", "= 0.64 · 0.1", "seen in sunny")
        self.assertNotIn("[", text)

    def test_decimals_stay_exact(self):
        self.assertHolds(self.output("forward", "boxes"), " 0.1104 ", " 0.130218")
        self.assertNotIn("≈", self.output("forward; backward; viterbi", "boxes"))

    def test_rabiners_scaling(self):
        """Manning and Schütze's drink machine, as course notes scale it."""
        self.assertEqual(
            [row[2:] for row in self.table("forward scaled fraction", "soft-drink")][1:],
            [["7/10", "3/10", "10/3"], ["11/20", "9/20", "25/7"], ["169/250", "81/250", "8/3"]],
        )
        self.assertEqual(
            [row[2:4] for row in self.table("backward scaled fraction", "soft-drink")],
            [["8/3", "8/3"], ["40/7", "20/21"], ["10/7", "70/9"], ["1", "58/63"]],
        )

    def test_negative_logarithms_are_subtracted(self):
        """log2 of 0.15² is -5.474, of 0.5 is -1, and of 0.3 is -1.737."""
        shown = self.output("set numbers log2; set places 3; explain delta(2,H)", "gc-content")
        self.assertIn("max{-5.474 − 1 − 1.737,", shown)
        self.assertIn("(log2 δ₁(i) + log2 a(i,H) + log2 b(H,C))", shown)

    def test_layout_and_rounding(self):
        self.assertIn("α(3)|1/3|11/36|53/432|451/5184", self.cells("forward across values", "coin"))
        self.assertIn(
            "0.818|0.182",
            self.cells("set places 3; set table normalized values; forward", "umbrella"),
        )
        self.assertIn("-24.487|L|L", self.cells("set places 3; viterbi log2 values", "gc-content"))
        self.assertIn(
            "0.12|0.14", self.cells("set numbers decimal; set digits 2; forward values", "coin")
        )
        self.assertEqual(
            [row[0] for row in self.table("forward from 5 to 7", "casino")], ["5", "6", "7"]
        )
        self.assertIn(
            "≈9.0e-10", self.output("set places 3; set digits 2; print 0.000000000901", "boxes")
        )
        self.assertIn("≈ 9.128e-19", self.output("set places 3; forward", "eisner"))

    def test_predicting_only_the_likeliest_symbols(self):
        symbols = " ".join(f"w{k}" for k in range(20))
        for emits in ("state", "arrival", "departure", "arc"):
            setup = f"states X Y; symbols {symbols}; emits {emits}; randomize; observe w1 w2; "
            few, every = (self.results(setup + command)[-1]["tables"][0]
                          for command in ("predict 3", "predict 3 all"))
            by_name = dict(zip(every["columns"], zip(*every["rows"])))
            likeliest = sorted(every["columns"][3:],
                               key=lambda name: -float(by_name[name][0].lstrip("≈")))[:6]
            self.assertEqual(few["columns"][3:], likeliest)
            self.assertEqual(list(zip(*few["rows"])), [by_name[name] for name in few["columns"]])

    def test_paths(self):
        rows = self.table("paths fraction", "tree-rings")
        self.assertEqual(len(rows), 17)
        self.assertEqual(
            rows[14], ["C C C H", "36/625", "49/1000", "441/156250", "3528/12037", "best"]
        )
        self.assertEqual(sum(F(row[3]) for row in rows[:-1]), F(rows[-1][3]))
        # Rabiner's (2T − 1)·N^T and N(N + 1)(T − 1) + N
        self.assertRegex(self.output("paths", "tree-rings"), "112 multiplications.* with 20\\.")
        self.assertIn("`paths 10`", self.error("paths", "casino"))
        self.assertEqual(len(self.table("paths 50", "splice-site")), 14)
        self.assertIn("from t =", self.output("paths 3", "casino"))

    def test_compare_names_the_places_where_long_paths_differ(self):
        data = "set seed 3; sample 150; "
        rows = self.table(data + "compare", "casino")
        pairs = zip(rows[0][1].split(), rows[1][1].split())
        differing = [t for t, (one, other) in enumerate(pairs, 1) if one != other]
        said = self.output(data + "compare", "casino").split("differ at t = ")[1].split(".")[0]
        named = []
        for run in said.split(", "):
            ends = [int(end) for end in run.split(" to ")]
            named += range(ends[0], ends[-1] + 1)
        self.assertEqual(named, differing)

    def test_compare(self):
        self.assertEqual(
            [row[1] for row in self.table("label H H H H; compare", "tree-rings")],
            ["C C C H", "C H C H", "C H C H", "C H C H", "H H H H"],
        )

    def test_a_plain_chain(self):
        self.assertEqual(
            self.table("clear data; predict 2", "weather"),
            [["1", "0", "0", "1"], ["2", "0.1", "0.1", "0.8"], ["3", "0.14", "0.17", "0.69"]],
        )
        self.assertEqual(
            self.values(
                "print likelihood; print stationary(sunny); observe sunny ? rain; print likelihood",
                "weather",
            ),
            [F(12, 78125), F(6, 11), F(14, 100)],
        )
        self.assertEqual(self.values("train counts; print a(sunny,sunny)", "weather"), [F(1, 2)])
        two = (
            "states A B C; start 1 0 0; transition A: 0 1/2 1/2; transition B: 0 1 0; transition C:"
            " 0 0 1\n"
        )
        self.assertIn("not unique", self.output(two + "stationary"))
        self.assertIn("not unique", self.error(two + "print stationary(A)"))
        self.assertIn("never left", self.error(two + "print duration(B)"))
        self.assertIn("stops", self.error("stationary", "eisner"))
        startless = "states R N; transition R: 1/2 1/2; transition N: 1 0\n"
        self.assertEqual(self.values(startless + "print stationary(R)"), [F(2, 3)])
        self.assertIn("1/2", self.output(startless + "draw model"))
        rounded = "states A B; transition A: .67 .34; transition B: .33 .66; stationary"
        self.assertIn("`transpose`", self.script(rounded).stderr)

    def test_prediction_far_ahead(self):
        self.assertAlmostEqual(self.values("print predict(1000000,F)", "casino")[0], 2 / 3)
        last = self.table("predict 200", "eisner")[-1]
        self.assertAlmostEqual(float(last[3].lstrip("≈")), 1 - 0.9**200)

    def test_sampling_is_seeded(self):
        draw = "set seed {}; sample 200; print true_path".format
        first, again, other = self.values("\n".join((draw(3), draw(3), draw(4))), "casino")
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)
        self.assertEqual(self.values("sample 9; print true_path", "splice-site")[0][-1], "I")
        self.assertIn("cannot stop after", self.error("sample 2", "splice-site"))

    def test_automatic_arithmetic(self):
        done = self.script("sample 1000000; print likelihood; print alpha(9,F)", "casino", "--json")
        self.assertEqual(done.stdout.count('"exact": false'), 2)
        self.assertEqual(done.stderr.count("floating"), 1)
        self.assertIn(
            "digits", self.error("sample 3000000; set arithmetic exact; forward", "casino")
        )

    def test_a_long_path_and_its_probability(self):
        setup = "sample 20000\nprint best_path\n"
        path, ratio = self.values(setup + "print joint(best_path) / best_prob", "casino")
        self.assertEqual(len(path), 20000)
        self.assertAlmostEqual(ratio, 1)
        self.assertEqual(self.output(setup, "casino").splitlines()[-1].split(), path)

    def test_convert(self):
        for model in ("coin", "eisner", "lift", "umbrella", "splice-site"):
            for target in ("state", "arrival", "departure", "arc"):
                done = self.run_program(
                    model, "--json", "-e", f"print likelihood; convert {target}; print likelihood"
                )
                lines = done.stdout.splitlines()
                self.assertTrue("already" in done.stderr or lines[0] == lines[2], (model, target))
        self.assertIn("each arc is now a state", self.output("convert state", "lift"))
        self.assertIn(
            "before its first symbol", self.error("emits arrival; convert state", "eisner")
        )
        self.assertEqual(
            self.values(
                "start 0.9 0.1; convert state; convert arrival; print start(rain)", "umbrella"
            ),
            [F(9, 10)],
        )

    def test_models(self):
        self.assertHolds(
            self.output("models"), "splice-site", "Rabiner", "T H T", "both ends of the arc"
        )


class Explanations(Case):
    def test_a_forward_cell(self):
        self.assertEqual(
            self.output("explain alpha(2,3)", "coin"),
            """\
α₂(3) = Σᵢ α₁(i) · a(i,3) · b(i,H)
      = 0 · 1/3 · 1  +  1/12 · 1/2 · 1/2  +  11/36 · 1 · 1/3
      = 0 + 1/48 + 11/108
      = 53/432 ≈ 0.1227
That is the chance of seeing “T H” and ending up in state 3.
""",
        )

    def test_the_numbers_put_in_come_to_the_result(self):
        quantities = (
            "alpha(1,{i}) alpha(2,{j}) beta(1,{i}) beta(T,{j}) gamma(2,{j}) xi(1,{i},{j})"
            " filter(2,{j}) predict(2,{j}) predict(T+2,{j}) likelihood joint(best_path)"
            " prior({i},{j}) visits({j}) moves({i},{j}) emitted({j},{k}) duration({i})"
        )
        for model, change, i, j, k in (
            ("coin", "", 2, 3, "T"),
            ("lift", "", "Low", "High", "hum"),
            ("umbrella", "", "rain", "dry", "umbrella"),
            ("eisner", "observe 1 ? 3", "C", "H", 3),
        ):
            setup = f"{change}\nset numbers fraction\n"
            names = quantities.format(i=i, j=j, k=k).split()
            values = self.values(setup + "\n".join(f"print {name}" for name in names), model)
            results = self.results(setup + "\n".join(f"explain {name}" for name in names), model)
            for name, value, result in zip(names, values, results):
                for step in result["derivations"][0]["steps"]:
                    if not re.search("[a-zαβγξ]", step):
                        text = re.sub(r"(\d+)(/\d+)?", r"F('\g<0>')", step)
                        text = text.replace("·", "*").replace("÷", "/").replace("−", "-")
                        self.assertEqual(eval(text), value, (model, name, step))

    def test_the_rest_can_be_explained(self):
        for name, words in (
            ("psi(2,3)", "τ₂(3) = 3"),
            ("best_path", "τ₃(3) = 3; τ₂(3) = 3"),
            ("best_prob", "max{0, 1/192, 4/81}"),
            ("b(2,H)", "on leaving state 2"),
            ("start(1)", "starting in"),
            ("a(1,2)", "followed by"),
            ("next(H)", "983/2868"),
            ("stationary(3)", "leaves unchanged"),
            ("possible_paths", "= 5"),
            ("posterior_path", "3 3 3 3"),
            ("total_likelihood", "239/2592"),
        ):
            self.assertIn(words, self.output(f"explain {name}", "coin"))


class Training(Case):
    def test_a_parameter_is_explained_as_a_ratio(self):
        """Eisner's spreadsheet has these counts."""
        text = self.output(
            "train 1; explain a(C,C); explain b(C,1); explain end(H); explain start(C)", "eisner"
        )
        self.assertHolds(
            text, "≈ 12.8553 ÷ 14.6793", "≈ 9.9306 ÷ 14.6793", "stops in H", "it was 0.5"
        )
        self.assertIn(
            "(1 + 1) ÷ (2 + 3 · 1)",
            self.output("label 2 2 3 3; set pseudocount 1; train counts; explain a(2,3)", "coin"),
        )

    def test_it_says_when_it_stops_being_exact(self):
        self.assertIn("The parameters are exact", self.output("train 1", "casino"))
        self.assertHolds(self.output("train", "eisner"), "Converged after", "then floating")

    def test_frozen_rows_stay(self):
        kept = self.values(
            (
                "freeze start; freeze emission C; freeze end; train 3\n"
                "print start(C); print b(C,1); print end(H); print a(H,C) + a(H,H)\n"
                "unfreeze; train 1; print start(C)"
            ),
            "eisner",
        )
        self.assertEqual(kept[:3], [F(1, 2), F(7, 10), F(1, 10)])
        self.assertAlmostEqual(kept[3], 0.9)
        self.assertLess(kept[4], 0.1)

    def test_each_arc_learns_its_own_emissions(self):
        self.assertEqual(
            self.values(
                "convert arc; label 2 2 3 3; train counts; print b(2,2,T); print b(2,3,T)", "coin"
            ),
            [1, 0],
        )

    def test_restarts_find_the_model_that_made_the_data(self):
        commands = "sample 20000; randomize; train restarts 4; compare truth"
        results = []
        for threads in ("1", "3"):
            self.env["HMMLAB_THREADS"] = threads
            results.append(self.results(commands, "casino"))
        self.assertEqual(results[0], results[1])
        for name, _, _, _, miss in results[0][-1]["tables"][0]["rows"]:
            self.assertTrue(name.startswith("start") or abs(float(miss.lstrip("≈"))) < 0.04, name)

    def test_a_round_without_a_terminal(self):
        self.assertHolds(
            self.output("step train; print a(C,C)", "eisner"), "12.8553", "0.8757", "\n0.8\n"
        )


main()
