"""Small inputs on which HMM software commonly goes wrong. The values were worked out by hand."""
import math
from fractions import Fraction as F

from harness import Case, main


def model(start, transitions, emissions, symbols="a b"):
    names = "XYZ"[: len(start.split())]
    rows = [
        f"{part} {name}: {row}"
        for part, text in (("transition", transitions), ("emission", emissions))
        for name, row in zip(names, text.split(";"))
    ]
    return "\n".join(
        [f"states {' '.join(names)}", f"symbols {symbols}", f"start {start}", *rows, ""]
    )


W = model("3/5 2/5", "7/10 3/10; 2/5 3/5", "9/10 1/10; 1/5 4/5")
G = model("1/2 1/2", "9/10 1/10; 1/10 9/10", "3/5 2/5; 3/10 7/10")
L = model("1 0", "1/2 1/2; 0 1", "1 0; 0 1")
U = model("1/2 1/2", "1/2 1/2; 1/2 1/2", "1/2 1/2; 1/2 1/2")
V = model("1/2 1/2", "1/2 1/2; 1/2 1/2", "1 0; 0 1")
ARITHMETICS = ("set arithmetic exact\n", "set arithmetic float\n")


class Inference(Case):
    def test_a_long_sequence_does_not_underflow(self):
        for arithmetic in ARITHMETICS:
            setup = W + arithmetic + "observe " + "ab" * 600 + "\n"
            self.assertAlmostEqual(self.values(setup + "print ln(likelihood)")[0], -1017.402164, 6)
        self.assertRegex(
            self.output(W + "observe " + "ab" * 600 + "\nprint likelihood"), r"^≈1\.40\d*e-442"
        )

    def test_a_state_far_behind_is_not_lost(self):
        setup = model("1/2 1/2", "1 0; 0 1", "9/10 1/10 0; 1/10 4/5 1/10", "a b c")
        for length in (400, 40000):
            ln, path, gamma = self.values(
                f"{setup}set arithmetic float\nobserve {'a' * length}c\n"
                "print ln(likelihood); print best_path; print gamma(1,Y)"
            )
            self.assertAlmostEqual(ln, math.log(0.5) + (length + 1) * math.log(0.1), 6)
            self.assertEqual(set(path), {"Y"})
            self.assertAlmostEqual(gamma, 1)

    def test_an_impossible_sequence_is_explained(self):
        why = "ends at position 3, where only Y is left, and Y cannot emit 'a'"
        for arithmetic in ARITHMETICS:
            setup = L + arithmetic + "observe aba\n"
            self.assertEqual(self.values(setup + "print likelihood"), [0])
            for command in ("forward", "viterbi", "posterior"):
                self.assertIn(why, self.output(setup + command))
            for command in (
                "print best_path",
                "print gamma(1,X)",
                "xi",
                "counts",
                "compare",
                "paths 2",
                "predict",
                "print filter(3,X)",
                "train",
            ):
                self.assertIn(why, self.error(setup + command))

    def test_other_ways_to_be_impossible(self):
        self.assertIn("position 1", self.error(L + "observe b; print best_path"))
        self.assertIn("`end`", self.error("observe CTT; print best_path", "splice-site"))
        self.assertIn(
            "no arc from there emits 'hum'",
            self.error("start 1 0; transition Low: 1 0; observe hum; compare", "lift"),
        )

    def test_a_foreign_symbol_is_not_probability_zero(self):
        self.assertHolds(self.error(W + "observe ac"), "'c' is not a symbol", "position 2", "a b")

    def test_entries_outside_the_unit_interval(self):
        for row in ("1.5 -0.5", "-0.5 1.5", "2 0"):
            self.assertIn("between 0 and 1", self.error(W + f"rows loose; transition X: {row}"))

    def test_a_transposed_matrix(self):
        swapped = model("3/5 2/5", "0.7 0.4; 0.3 0.6", "9/10 1/10; 1/5 4/5")
        self.assertHolds(
            self.error(swapped + "show"),
            "stdin:4",
            "sums to 1.1",
            "columns sum to 1",
            "`transpose`",
        )
        self.assertEqual(self.values(swapped + "transpose; print a(X,Y)"), [F(3, 10)])
        name = self.file("swapped.hmm", swapped)
        self.assertHolds(self.error("show", name), "swapped.hmm:4", "`transpose`")
        self.assertEqual(self.values("transpose; print a(X,Y)", name), [F(3, 10)])

    def test_ties_are_counted(self):
        self.assertHolds(
            self.output(U + "observe aab; viterbi"),
            "Best path: X X X",
            "1/64",
            "8 paths tie",
            "(tie)",
        )

    def test_rounding_does_not_pick_the_winner(self):
        setup = model("1/2 1/2", "1 0; 0 1", "1/10 3/10 3/5; 3/5 3/10 1/10", "a b c")
        for arithmetic in ARITHMETICS:
            for sequence in ("abc", "acb", "cab", "cba" * 50):
                path, tied = self.values(
                    f"{setup}{arithmetic}observe {sequence}; print best_path; print tied_paths"
                )
                self.assertEqual((set(path), tied), ({"X"}, 2))

    def test_an_impossible_posterior_path_is_flagged(self):
        setup = model("2/5 3/10 3/10", "1 0 0; 0 0 1; 0 0 1", "1; 1; 1", "a") + "observe aa\n"
        self.assertEqual(
            self.values(setup + "print posterior_path; print best_path; print best_prob"),
            [["X", "Z"], ["X", "X"], F(2, 5)],
        )
        for command in ("compare", "posterior"):
            self.assertIn("impossible: a(X,Z) is 0, at t = 2", self.output(setup + command))

    def test_the_best_path_so_far_is_provisional(self):
        self.assertEqual(
            self.values(
                G + "observe ab; print best_path; append b; print best_path; print best_prob"
            ),
            [["X", "X"], ["Y", "Y", "Y"], F(11907, 200000)],
        )

    def test_one_symbol_and_none(self):
        self.assertEqual(
            self.values(
                W
                + "observe b; print likelihood; print best_path; print best_prob\n"
                "train 1; print a(X,Y)"
            ),
            [F(19, 50), ["Y"], F(8, 25), F(3, 10)],
        )
        self.assertIn("the sequence is empty", self.error(W + "observe"))
        self.assertIn("no sequence yet", self.error(W + "forward"))

    def test_alpha_is_not_normalised(self):
        self.assertHolds(
            self.output(W + "observe ab; forward; predict"),
            "31/50",
            "209/1000",
            "P(the first t symbols, and state i at t)",
            "10893/20900",
        )
        self.assertEqual(self.values(W + "observe ab; print next(a)"), [F(10893, 20900)])

    def test_states_keep_their_order(self):
        names = [f"s{i}" for i in range(11)]
        setup = f"states {' '.join(names)}; symbols a; randomize; observe aa\n"
        for command in (
            "forward",
            "viterbi",
            "posterior",
            "show",
            "counts",
            "stationary",
            "predict",
        ):
            text = self.output(setup + command)
            places = [text.index(f"{name})" if "(s1)" in text else f"{name} ") for name in names]
            self.assertEqual(places, sorted(places), command)


class Learning(Case):
    def test_an_impossible_sequence_is_named(self):
        self.assertHolds(self.error(L + "observe ab; add aba; train"), "sequence 2", "position 3")

    def test_a_row_with_no_counts_stays(self):
        done = self.script(L + "transition Y: 1/4 3/4; observe aab; train 1; print a(Y,X)")
        self.assertIn("no counts for transition Y, so that row stays as it was", done.stderr)
        self.assertTrue(done.stdout.endswith("1/4 = 0.25\n"))

    def test_identical_states_are_pointed_out(self):
        commands = U + "observe aab; train; print b(X,a); print b(Y,a); print likelihood"
        self.assertEqual(self.values(commands), [F(2, 3), F(2, 3), F(4, 27)])
        self.assertHolds(self.script(commands).stderr, "X and Y are identical", "`randomize`")

    def test_a_pseudocount_may_lower_the_likelihood(self):
        text = self.output(model("1", "1", "3/4 1/4") + "observe aaab; set pseudocount 1; train")
        self.assertHolds(text, "27/256", "8/81", "prior", "the last one changed nothing")

    def test_no_transition_crosses_sequences(self):
        self.assertEqual(
            self.values(
                V + "observe aa; add bb; train 1; print start(X); print a(X,X); print a(Y,X)"
            ),
            [F(1, 2), 1, 0],
        )

    def test_training_starts_from_the_model_and_undo_returns_to_it(self):
        learned, back, again = self.values(
            W
            + "observe aab; train 1; print start(X); undo; train 5; undo; print start(X)\n"
            "redo; undo; print a(X,Y)"
        )
        self.assertAlmostEqual(learned, 0.8978, 4)
        self.assertEqual((back, again), (F(3, 5), F(3, 10)))

    def test_an_unseen_word(self):
        data = "observe the dog runs; label D N V\n"
        self.assertHolds(
            self.error(data + "train counts; observe the cat runs"), "'cat'", "`unknown"
        )
        for setup in (
            data + "unknown <unk>\n",
            "unknown <unk>\n" + data,
            data + "train counts; unknown <unk>\n",
        ):
            self.assertEqual(
                self.values(
                    setup + "set pseudocount 1; train counts; observe the cat runs\nprint best_path"
                ),
                [["D", "N", "V"]],
            )


main()
