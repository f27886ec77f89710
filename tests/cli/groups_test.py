"""Tied emissions and groups of states, against a listing of every path."""
import random
from collections import Counter
from fractions import Fraction as F
from itertools import product

from by_listing import Listing
from harness import Case, main

GROUPS = "group pair: X Z\n"
NAME = {"X": "pair", "Y": "Y", "Z": "pair"}
# Each base has a state inside an island and one outside.
ISLANDS = """states a+ c+ a- c-
symbols a c
start uniform
transition a+: .3 .6 .09 .01
transition c+: .3 .6 .09 .01
transition a-: .05 .05 .7 .2
transition c-: .05 .05 .7 .2
emission a+: a
emission c+: c
emission a-: a
emission c-: c
group island: a+ c+
group sea: a- c-
observe aaaaccccccccaaaaaa
"""
LABELS = "label" + " sea" * 4 + " island" * 8 + " sea" * 6 + "\n"


def random_listing(seed, tied=False):
    draw = random.Random(seed)

    def row(width):
        weights = [draw.randint(1, 30) for _ in range(width)]
        return " ".join(str(F(weight, sum(weights))) for weight in weights)

    emits = [row(2) for _ in range(3)]
    emits[2] = emits[0] if tied else emits[2]
    return Listing(row(3), ";".join(row(3) for _ in range(3)), ";".join(emits),
                   "".join(draw.choice("ab") for _ in range(5)))


def posterior(model):
    """For each column, the chance of each state."""
    joint = {path: model.joint(path) for path in product(range(3), repeat=len(model.symbols))}
    total = sum(joint.values())
    return [[sum(p for path, p in joint.items() if path[t] == i) / total for i in range(3)]
            for t in range(len(model.symbols))]


class Groups(Case):
    def test_a_group_is_the_sum_of_its_states(self):
        model = random_listing(1)
        gamma = posterior(model)
        found = self.values(model.text + GROUPS + """print gamma(2,pair); print visits(pair)
            print filter(3,pair) + filter(3,Y); print predict(7,pair) + predict(7,Y)""")
        self.assertEqual(found, [gamma[1][0] + gamma[1][2], sum(g[0] + g[2] for g in gamma), 1, 1])

    def test_the_posterior_picks_the_likeliest_group(self):
        differs = 0
        for seed in range(12):
            model = random_listing(seed)
            gamma = posterior(model)
            expected = ["pair" if x + z >= y else "Y" for x, y, z in gamma]
            differs += expected != [NAME["XYZ"[g.index(max(g))]] for g in gamma]
            exact, floating = self.results(
                model.text + GROUPS + "decode posterior; set arithmetic float; decode posterior")
            self.assertEqual([exact["paths"], floating["paths"]], [[expected]] * 2)
        self.assertGreater(differs, 0)

    def test_decode_speaks_of_groups_and_the_best_path_of_states(self):
        self.script(ISLANDS + "decode > found.bed")
        self.assertEqual([line.split()[1:] for line in self.read("found.bed").splitlines()],
                         [["0", "4", "sea"], ["4", "12", "island"], ["12", "18", "sea"]])
        self.assertEqual(self.values(ISLANDS + "print best_path")[0][3:5], ["a-", "c+"])
        self.assertIn("γ(island)", self.output(ISLANDS + "plot"))

    def test_labels_may_be_groups_or_states(self):
        states = "label" + " a-" * 4 + " c+" * 7 + " c-" + " a-" * 6 + "\n"
        self.assertEqual(self.results(ISLANDS + LABELS + "decode")[-1]["accuracy"], "1")
        self.assertEqual(self.results(ISLANDS + states + "decode")[-1]["accuracy"], "17/18")
        self.assertHolds(self.output(ISLANDS + LABELS + "compare"), "right", "100%")

    def test_a_group_and_its_symbol_give_the_state_to_count(self):
        self.assertEqual(self.values(ISLANDS + LABELS + "train counts; print a(c+,c+)"), [F(7, 8)])
        self.assertIn("more than one state of the group pair", self.error(
            random_listing(1).text + GROUPS + "label Y pair Y Y Y; train counts"))

    def test_they_survive_saving(self):
        self.script(ISLANDS + LABELS + "tie a+ a-; save one.hmm; load one.hmm; save two.hmm")
        self.assertEqual(self.read("one.hmm"), self.read("two.hmm"))
        self.assertHolds(self.output("show", "two.hmm"), "island  a+ c+", "emissions: a+ a-")
        self.assertEqual(self.results("decode", "two.hmm")[-1]["accuracy"], "1")

    def test_they_survive_a_conversion_that_adds_a_state(self):
        before, after, tied = self.values(ISLANDS + """tie a+ a-; print gamma(5,island)
            convert arrival; print gamma(5,island); emission a+: 1/2 1/2; print b(a-,c)""")
        self.assertEqual((after, tied), (before, F(1, 2)))

    def test_what_is_refused(self):
        for line, cause in {"group more: a+": "in the group island already",
                            "group a+: c+": "is a state", "group none a+": "a colon",
                            "print alpha(1,sea)": "such as a-", "plot sea a+": "not both",
                            "tie a+": "two states or more", "tie a+ a+": "twice"}.items():
            self.assertIn(cause, self.error(ISLANDS + line))


class Ties(Case):
    def test_training_pools_the_counts(self):
        model = random_listing(3, tied=True)
        emitted = Counter()
        for symbol, (x, _, z) in zip(model.symbols, posterior(model)):
            emitted[symbol] += x + z
        expected = emitted["a"] / emitted.total()
        found = self.values(model.text + "tie X Z; train 1; print b(X,a); print b(Z,a)")
        self.assertEqual(found, [expected] * 2)

    def test_every_change_reaches_all_that_are_tied(self):
        for change in ("emission Z: 1/9 8/9", "randomize", "train viterbi 1", "symbols b a c",
                       "emission Z: 1/2 1/4; normalize", "freeze emission Z; train 2"):
            found = self.values(random_listing(4).text + f"tie Z X; {change}; print b(X,a)-b(Z,a)")
            self.assertEqual(found, [0], change)

    def test_they_can_be_freed(self):
        model = random_listing(4)
        found = self.values(model.text + "tie X Z; tie none; emission X: 1 0; print b(Z,a)")
        self.assertEqual(found, [model.emits[0][0]])


if __name__ == "__main__":
    main()
