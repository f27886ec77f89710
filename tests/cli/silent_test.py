"""Silent states, through the commands. The unit test of this name checks the sweep."""
import json
from collections import Counter
from fractions import Fraction as F

from harness import ROOT, Case, main

SKIP = str(ROOT / "doc" / "examples" / "skip.hmm")
ARCS = {"start": {"M1": F(3, 4), "D1": F(1, 4)},
        "M1": {"M2": F(1, 2), "D2": F(1, 4), "I": F(1, 4)},
        "D1": {"M2": F(1, 2), "D2": F(1, 2)},
        "M2": {"I": F(1, 4), "end": F(3, 4)},
        "D2": {"I": F(1, 2), "end": F(1, 2)},
        "I": {"I": F(1, 2), "end": F(1, 2)}}
CHANCE_OF_A = {"M1": F(3, 4), "M2": F(1, 3), "I": F(1, 2)}
ENDLESS = ("states X S Y; silent S; symbols a b; start X=1/2 S=1/2; transition X: X=1/2 S=1/2; "
           "transition S: X=1/4 Y=3/4; transition Y: Y=2/3 S=1/3; emission X: 3/4 1/4; "
           "emission Y: 1/3 2/3; observe a b\n")


def listed(symbols, state="start"):
    """Every path of skip.hmm that shows the symbols, with its probability."""
    found = {}
    for to, chance in ARCS[state].items():
        emits = to in CHANCE_OF_A
        if to == "end":
            found.update({} if symbols else {(): chance})
        elif symbols or not emits:
            if emits:
                chance *= {"A": CHANCE_OF_A[to], "C": 1 - CHANCE_OF_A[to], "?": 1}[symbols[0]]
            found.update({(to, *rest): chance * p
                          for rest, p in listed(symbols[emits:], to).items()})
    return found


def likelihood(symbols):
    return sum(listed(symbols).values())


class Definition(Case):
    def test_refusals_name_the_cause(self):
        for commands, words in (
                ("transition D2: D1=1/2", "D2 -> D1 -> D2 is a cycle"),
                ("transition D2: D2=1/2", "D2 -> D2 is a cycle"),
                ("silent I", "I -> I is a cycle"),
                ("silent Z", "'Z'"),
                ("emission D1: 1/2 1/2", "D1 is silent"),
                ("print b(D1,A)", "D1 is silent"),
                ("emits arrival", "must have `emits state`"),
                ("states X Y; silent X Y", "at least one state must emit"),
                ("emits arc; states X Y", "emits state"),
                ("label M1 D2", "needs 2 labels besides the silent states"),
                ("print joint(M1,D2)", "for each of the 2 symbols"),
                ("save m.json", "no silent states")):
            self.assertIn(words, self.error(commands, SKIP))

    def test_a_cycle_in_a_file_has_its_line(self):
        self.file("m.hmm", "states X S T\nsilent S T\ntransition S: T\ntransition T: S\n")
        self.assertRegex(self.error("load m.hmm"), r"m.hmm.*4.*T -> S -> T")

    def test_a_matrix_cannot_bring_in_a_cycle(self):
        self.file("a.csv", "0,1,0\n0,0,1\n0,1,0\n")
        for command in ("transition [[0,1,0],[0,0,1],[0,1,0]]", "load a.csv transition"):
            self.assertIn("S -> T -> S", self.error(f"states X S T; silent S T\n{command}"))

    def test_saving_keeps_the_states_and_the_labels(self):
        self.script("label D1 D2 I I; save m.hmm", SKIP)
        self.assertEqual(self.values("print likelihood; print true_path", "m.hmm"),
                         [likelihood("AC"), ["D1", "D2", "I", "I"]])

    def test_randomize_makes_no_cycle(self):
        for model, back in ((f"load {SKIP}", "a(D2,D1)"),
                            ("states X S T; silent S T; symbols A C", "a(S,T) + a(T,S)")):
            chance, arc = self.values(f"{model}; randomize all; observe A; print likelihood; "
                                      f"print {back}")
            self.assertEqual((chance > 0, arc), (True, 0))


class Results(Case):
    def test_paths_lists_those_along_the_arcs(self):
        rows = self.results("observe ACA; paths", SKIP)[0]["tables"][0]["rows"]
        self.assertEqual({tuple(row[0].split()): F(row[3]) for row in rows[:-1]}, listed("ACA"))

    def test_the_backtrace_has_all_of_a_columns_states(self):
        self.assertEqual(max(listed("A"), key=listed("A").get), ("M1", "D2"))
        result = self.results("observe A; viterbi", SKIP)[0]
        self.assertEqual([row[-1] for row in result["tables"][0]["rows"]], ["–", "M1 D2"])
        self.assertEqual(self.values("print psi(1,M1); print psi(0,D2)", SKIP), [["start"], ["D1"]])

    def test_predictions(self):
        unseen = [likelihood("?" * length) for length in range(2)]
        after_a = likelihood("A") + sum(likelihood("A" + "?" * n) for n in range(1, 40))
        then_c = sum(likelihood("AC" + "?" * n) for n in range(39))
        first, second, next_c = self.values(
            "clear data; print predict(1,M1) + predict(1,M2) + predict(1,I); "
            "print predict(2,M2) + predict(2,I); observe A; print next(C)", SKIP)
        self.assertEqual([first, second], [1 - unseen[0], 1 - sum(unseen)])
        self.assertAlmostEqual(next_c, then_c / after_a)

    def test_with_no_end_a_path_stops_at_its_last_symbol(self):
        self.assertEqual(self.values(ENDLESS + "print beta(2,S); print beta(2,X); "
                                     "print joint(X,X,S); observe ? ?; print likelihood"),
                         [0, 1, 0, 1])

    def test_decoding_tags_each_symbol(self):
        for how in ("", "posterior", "greedy"):
            result = self.results(f"observe A; label M1 D2; decode {how}", SKIP)[0]
            self.assertEqual(result["paths"], [["M1"]])
        self.assertIn("1 of 2", self.script("label M1 D2 I; decode", SKIP).stderr)

    def test_samples_follow_the_paths(self):
        self.script("sample 2 4000; save m.hmm", SKIP)
        drawn = Counter(tuple(line.split()[1:]) for line in self.read("m.hmm").splitlines()
                        if line.startswith("label"))
        self.assertEqual(set(drawn), set(listed("??")))
        for path, chance in listed("??").items():
            self.assertAlmostEqual(drawn[path] / 4000, chance / likelihood("??"), delta=0.03)

    def test_converting_keeps_every_likelihood(self):
        for convention in ("state", "arrival", "departure", "arc"):
            self.assertEqual(
                self.values(f"convert {convention}; print likelihood; observe CCA; "
                            "print likelihood", SKIP), [likelihood("AC"), likelihood("CCA")])
        before, after = self.values(ENDLESS + "print likelihood; convert state; save m.json; "
                                    "print likelihood")
        self.assertEqual(before, after)
        self.assertEqual(len(json.loads(self.read("m.json"))["startprob_"]), 2)

    def test_an_impossible_sequence_is_explained(self):
        self.assertIn("position 1, where only X Y are left",
                      self.error(ENDLESS + "emission X: a; emission Y: a; observe b; decode"))


class Training(Case):
    def test_one_round_of_baum_welch(self):
        paths = listed("AC")
        skips = sum(p for path, p in paths.items() if path[:2] == ("D1", "D2"))
        visits = sum(p for path, p in paths.items() if "D1" in path)
        self.assertEqual(self.values("train 1; print a(D1,D2); print start(D1)", SKIP),
                         [skips / visits, visits / likelihood("AC")])

    def test_pseudocounts_keep_to_the_arcs(self):
        self.assertEqual(
            self.values("label D1 D2 I I; set pseudocount 1; train counts; print a(D1,D2); "
                        "print a(D2,D1); print a(M1,I); print end(M1)", SKIP),
            [F(2, 3), 0, F(1, 3), 0])

    def test_labels_that_would_spoil_the_model(self):
        self.assertIn("from start to M2", self.error("label M2 I; train counts", SKIP))
        self.assertIn("cycle", self.error("label M1 D2 D1 M2; train counts", SKIP))

    def test_counting_needs_no_earlier_rows(self):
        self.assertEqual(
            self.values("states X S T U; silent S T U; symbols a; observe a a; label X S T X; "
                        "set pseudocount 1; train counts; print a(S,T); print a(T,S); "
                        "print a(U,X)"), [F(2, 3), 0, 1])


class Marking(Case):
    FORWARD = "t,M1,D1,M2,D2,I\n0,,1/4,,1/8,\n1,{},,1/24,{},1/32\n2,,,{},0,{}\n"

    def verdict(self, question):
        return self.results("check " + question, SKIP)[0]

    def test_the_usual_mistakes_are_named(self):
        for question, words in (
                ("alpha(1,D2) = 1/4 * 1/2", "move to another column"),
                ("likelihood = 9/64 + 9/256", "leave out the ways through silent states"),
                ("filter(1,M1) = 9/16 / (61/96 + 9/64)", "count the silent states"),
                ("best_path = M1 D2", "1 state besides the silent ones")):
            self.assertIn(words, self.verdict(question)["why"])
        self.assertIn("also lists each silent state",
                      self.results("observe A; check best_path = M1", SKIP)[0]["why"])

    def test_a_pointer_to_the_start(self):
        for answer, correct in (("start", True), ("Begin", True), ("D1", False)):
            self.assertEqual(self.verdict(f"psi(1,M1) = {answer}")["correct"], correct)
        self.assertFalse(self.verdict("psi(1,M2) = start")["correct"])

    def graded(self, table):
        return self.results(f"grade {self.file('t.csv', table)} forward", SKIP)[0]

    def test_unreachable_cells_may_be_blank(self):
        self.assertTrue(self.graded(self.FORWARD.format("9/16", "9/64", "3/16", "91/768"))
                        ["correct"])

    def test_an_error_is_followed_within_its_column(self):
        wrong = F(1, 2)
        last = (wrong / 4 + F(1, 24) / 4 + wrong / 4 / 2 + F(1, 32) / 2) / 2
        result = self.graded(self.FORWARD.format(wrong, wrong / 4, wrong / 3, last))
        self.assertEqual((result["errors"], result["follows"], result["first_error"]),
                         (1, 3, "alpha(1,M1)"))

    def test_each_table_passes_its_own_marking(self):
        for model in (f"load {SKIP}; observe A\n", f"load {SKIP}; observe CCA\n", ENDLESS):
            for table in ("forward", "backward", "posterior", "viterbi", "forward scaled",
                          "backward scaled"):
                for kind in ("csv", "md", "txt"):
                    result = self.results(f"{model}{table} > t.{kind}; grade t.{kind}")[-1]
                    self.assertTrue(result["correct"], (model, table, kind))

    def test_a_backtrace_needs_its_silent_states(self):
        self.script("observe A; viterbi > t.csv", SKIP)
        self.file("t.csv", self.read("t.csv").replace("M1 D2", "M1"))
        self.assertEqual(self.results("observe A; grade t.csv", SKIP)[0]["errors"], 1)

    def test_each_key_earns_every_point(self):
        for sheet in ("silent easy 2", "silent medium 2", "silent hard 2", "this", "this paths",
                      "this backward", "this training"):
            result = self.results(f"worksheet {sheet} w.md; grade w-key.md", SKIP)[-1]
            self.assertEqual(result["points"], result["out_of"], sheet)


if __name__ == "__main__":
    main()
