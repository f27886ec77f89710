"""Several models side by side: score, likelihood(MODEL) and plot odds."""
import csv
import io
import math
import random
from fractions import Fraction

from harness import Case, main


def coin(heads, symbols="H T"):
    """One state, so that a likelihood is a plain product."""
    return (
        f"states S\nsymbols {symbols}\nstart 1\ntransition S: 1\n"
        f"emission S: H={heads} T={1 - Fraction(heads)}\n"
    )


def chance(heads, tosses):
    return Fraction(heads) ** tosses.count("H") * (1 - Fraction(heads)) ** tosses.count("T")


class Scores(Case):
    def setUp(self):
        super().setUp()
        self.file("high.hmm", coin("3/4"))
        self.file("low.hmm", coin("1/4", "T H"))
        self.file("sure.hmm", coin("1"))
        self.file("tosses.fa", ">one\nHHHT\n>two\nTT\n>three\nHT\n")
        self.begin = "load high.hmm; read tosses.fa; "

    def rows(self, commands):
        self.script(f"{commands} > out.csv")
        return list(csv.DictReader(io.StringIO(self.read("out.csv"))))

    def test_symbols_are_matched_by_name(self):
        self.assertEqual(
            self.values(
                self.begin + 'use 1; print likelihood("low.hmm"); print likelihood(background)'
            ),
            [chance("1/4", "HHHT"), Fraction(1, 16)],
        )

    def test_two_models_give_log_odds_and_a_winner(self):
        rows = self.rows(self.begin + "score this low.hmm")
        self.assertEqual([row["winner"] for row in rows], ["this", "low.hmm", "(tie)"])
        for row, tosses in zip(rows, ["HHHT", "TT", "HT"]):
            bits = math.log2(chance("3/4", tosses) / chance("1/4", tosses))
            self.assertAlmostEqual(float(row["low.hmm"]), math.log(chance("1/4", tosses)))
            self.assertAlmostEqual(float(row["log-odds"]), bits)
            self.assertAlmostEqual(float(row["per symbol"]), bits / len(tosses))

    def test_many_sequences_without_a_model_in_hand(self):
        rng = random.Random(1)
        lines = ["".join(rng.choices("HT", k=rng.randint(1, 80))) for _ in range(1500)]
        self.file("many.txt", "\n".join(lines))
        rows = self.rows("read many.txt characters lines; score high.hmm low.hmm background")
        self.assertEqual(len(rows), len(lines))
        for row, tosses in zip(rows, lines):
            self.assertAlmostEqual(float(row["high.hmm"]), math.log(chance("3/4", tosses)))
            self.assertAlmostEqual(float(row["background"]), len(tosses) * math.log(1 / 2))

    def test_top_ranks_by_log_odds(self):
        rows = self.rows(self.begin + "score low.hmm this top 2")
        self.assertEqual([row["sequence"] for row in rows], ["two", "three"])

    def test_an_impossible_sequence_is_a_result(self):
        self.assertHolds(self.output(self.begin + "score this sure.hmm"), "-∞", " ∞")
        self.assertHolds(self.output(self.begin + "score sure.hmm sure.hmm"), "(none)")

    def test_background_has_the_symbols_of_the_other_model(self):
        self.file("heads.txt", "H H H\n")
        row = self.rows("read heads.txt; score background high.hmm fraction")[0]
        self.assertEqual((row["background"], row["high.hmm"]), ("1/8", "27/64"))

    def test_a_word_that_only_the_other_model_knows(self):
        self.file("a.txt", "the/D dog/N\nthe/D dog/N\n")
        self.file("b.txt", "the/D cat/N\nthe/D cat/N\n")
        train = "clear; unknown UNK; read {}; set pseudocount 1; train counts; observe the cat; "
        direct, other = self.values(
            train.format("b.txt")
            + "print likelihood; save b.hmm; "
            + train.format("a.txt")
            + 'print likelihood("b.hmm")'
        )
        self.assertEqual(direct, other)

    def test_classes_as_people_save_them(self):
        for text in (
            "high\nlow\nlow\n",
            "\ufeffclass\r\nhigh.hmm\r\n\r\nmodels/low.txt\r\nlow\r\n",
            "three low\none high\ntwo low\n",
            'My classes\n"id";"class"\n1;"high"\n2;"low"\n3;"low"\n',
        ):
            self.file("truth.txt", text)
            result = self.results(self.begin + "score high.hmm low.hmm classes truth.txt")[-1]
            self.assertEqual(result["accuracy"], "2/3", text)
            confusion = [["high.hmm", "1", "0", "0"], ["low.hmm", "0", "1", "1"]]
            self.assertEqual(result["tables"][1]["rows"], confusion)

    def test_bad_classes_name_the_place(self):
        for text, *parts in (
            ("high\nmiddle\nlow\n", "truth.txt:2", "'middle'"),
            ("high\nlow\n", "2 lines", "3 sequences"),
            ("one middle\ntwo low\n", "truth.txt:1", "'middle'"),
            ("one high\nfour low\n", "truth.txt:2", "'four'"),
            ("one high\n1 low\n", "truth.txt:2", "already"),
        ):
            self.file("truth.txt", text)
            refusal = self.error(self.begin + "score high.hmm low.hmm classes truth.txt")
            self.assertHolds(refusal, *parts)

    def test_a_model_that_cannot_be_used_is_named(self):
        self.assertHolds(self.error(self.begin + "score casino"), "casino", "'H'", "1 of one")
        self.assertHolds(self.error(self.begin + "score casnio"), "'casino'")
        self.file("half.hmm", "states A\nsymbols H T\n")
        self.assertHolds(self.error(self.begin + "score half.hmm"), "half.hmm")
        self.assertHolds(self.error(self.begin + 'print likelihood(".")'), "ordinary file")

    def test_explain_works_under_the_other_model(self):
        self.assertHolds(self.output(self.begin + 'explain likelihood("low.hmm")'), "3/256")

    def test_each_window_is_scored_alone(self):
        tosses = "".join(random.Random(2).choices("HT", k=300))
        rows = self.rows(f"load high.hmm; observe {tosses}; plot odds low.hmm window 20 from 11")
        self.assertEqual((rows[0]["from"], rows[-1]["to"], len(rows)), ("11", "300", 271))
        for row in rows:
            part = tosses[int(row["from"]) - 1:int(row["to"])]
            bits = math.log2(chance("3/4", part) / chance("1/4", part))
            self.assertAlmostEqual(float(row["bits per symbol"]), bits / 20)

    def test_the_plot_finds_a_short_stretch_in_a_long_sequence(self):
        tosses = "HT" * 20000 + "H" * 200 + "TH" * 20000
        commands = f"load high.hmm; observe {tosses}; plot odds window 100"
        self.assertHolds(self.output(commands), "highest is ≈0.585, from 400", "█")
        self.script(commands + " > odds.svg")
        self.assertHolds(self.read("odds.svg"), "favours")

    def test_the_plot_of_extreme_cases(self):
        for data in ("H", "TT", "HHHHHT"):
            for models in ("sure.hmm", "sure.hmm this", "sure.hmm sure.hmm", "this this"):
                text = self.output(f"load high.hmm; observe {data}; plot odds {models}")
                self.assertNotIn("nan", text)
        self.assertHolds(self.error(self.begin + "plot odds window 5"), "from 1 to 4")


main()
