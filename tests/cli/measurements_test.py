"""Poisson and normal emissions, against a listing of every path and against published fits."""
import csv
import io
import itertools
import json
import math
import random
import re
import statistics

from harness import Case, main

TWO = """states A B; start 0.6 0.4; transition A: 0.7 0.3; transition B: 0.2 0.8
emission A: normal 0 1, poisson 2; emission B: normal 3 2, poisson 6
observe (0.5, 1) (2.5, ?) ? (4, 7) (-1, 3)
"""
FRAME = "states A B; start 0.5 0.5; transition A: 0.9 0.1; transition B: 0.1 0.9\n"


def density(parameters, x):
    if x is None:
        return 1
    if len(parameters) == 1:
        return math.exp(-parameters[0]) * parameters[0] ** x / math.factorial(x)
    return statistics.NormalDist(*parameters).pdf(x)


class RandomModel:
    """Three states, two channels and five observations, with every path listed."""

    def __init__(self, seed, emits, ends):
        draw = random.Random(seed)

        def shares(count):
            weights = [draw.uniform(0.1, 1) for _ in range(count)]
            return [weight / sum(weights) for weight in weights]

        self.emits, self.ends = emits, ends
        self.start = shares(3)
        self.rows = [shares(3 + ends) for _ in range(3)]
        self.owners = list(itertools.product(range(3), repeat=2 if emits == "arc" else 1))
        self.emissions = {
            owner: [(draw.uniform(-2, 2), draw.uniform(0.5, 2)), (draw.uniform(1, 30),)]
            for owner in self.owners
        }
        self.data = [[round(draw.gauss(0, 2), 2), draw.randrange(5, 28)] for _ in range(5)]
        self.data[1][seed % 2] = None

    def text(self):
        def numbers(values):
            return " ".join(map(repr, values))

        lines = ["states 0 1 2", f"emits {self.emits}", f"start {numbers(self.start)}"]
        lines += [f"end {numbers(row[-1] for row in self.rows)}"] * self.ends
        lines += [f"transition {i}: {numbers(row[:3])}" for i, row in enumerate(self.rows)]
        lines += [
            f"emission {' -> '.join(map(str, owner))}: normal {numbers(x)}, poisson {numbers(n)}"
            for owner, (x, n) in self.emissions.items()
        ]
        pairs = " ".join(f"({x}, {n})" for x, n in self.data).replace("None", "?")
        return "\n".join(lines + [f"observe {pairs}", ""])

    def emitters(self, path):
        if self.emits == "arc":
            return list(zip(path, path[1:]))
        return [(i,) for i in {"state": path, "arrival": path[1:]}.get(self.emits, path[:-1])]

    def paths(self):
        for path in itertools.product(range(3), repeat=5 + (self.emits != "state")):
            weight = self.start[path[0]] * (self.rows[path[-1]][3] if self.ends else 1)
            weight *= math.prod(self.rows[i][j] for i, j in zip(path, path[1:]))
            for owner, values in zip(self.emitters(path), self.data):
                weight *= math.prod(map(density, self.emissions[owner], values))
            yield path, weight


def moments(weighted):
    total = sum(weight for weight, _ in weighted)
    mean = sum(weight * x for weight, x in weighted) / total
    return mean, math.sqrt(sum(weight * (x - mean) ** 2 for weight, x in weighted) / total)


class Numbers(Case):
    def floats(self, commands, *arguments):
        printed = [r["value"] for r in self.results(commands, *arguments) if "value" in r]
        return [value if isinstance(value, list) else float(eval_fraction(value))
                for value in printed]

    def assertClose(self, found, expected, tolerance=1e-9):
        self.assertEqual(len(found), len(expected))
        for ours, theirs in zip(found, expected):
            self.assertAlmostEqual(ours, theirs, delta=tolerance * max(abs(theirs), 1e-300))

    def data(self, commands):
        """The lines of data that `save` writes afterwards."""
        self.script(f"{commands}; save out.hmm")
        text = self.read("out.hmm").replace("\nappend", "")
        return re.findall(r"(?m)^(?:observe|add|label) (.*)", text)


def eval_fraction(text):
    top, _, bottom = text.partition("/")
    return float(top) / float(bottom or 1)


class Inference(Numbers):
    def test_random_models_agree_with_every_path(self):
        cases = itertools.product(("state", "arrival", "departure", "arc"), (False, True))
        for seed, (emits, ends) in enumerate(cases):
            model = RandomModel(seed, emits, ends)
            paths = dict(model.paths())
            total, best = sum(paths.values()), max(paths, key=paths.get)
            owner = model.owners[-2]
            weighted = [
                [(weight, values[channel]) for path, weight in paths.items()
                 for emitter, values in zip(model.emitters(path), model.data)
                 if emitter == owner and values[channel] is not None]
                for channel in (0, 1)
            ]
            name = ",".join(map(str, owner))
            with self.subTest(emits=emits, ends=ends):
                path, *found = self.floats(
                    f"{model.text()} print best_path; print likelihood; print best_prob;"
                    "print gamma(2,1); print possible_paths; train 1;"
                    f"print mean({name},1); print sd({name},1); print mean({name},2)")
                column = 1 if emits == "state" else 2
                gamma = sum(w for p, w in paths.items() if p[column] == 1) / total
                self.assertEqual(tuple(map(int, path)), best)
                self.assertClose(found, [total, paths[best], gamma, len(paths),
                                         *moments(weighted[0]), moments(weighted[1])[0]])

    def test_a_silent_state_is_only_a_way_through(self):
        emissions = "emission A: poisson 2; emission B: poisson 7; observe 1 8 6 ? 2\n"
        asked = "print likelihood; train 1; print mean(B)"
        through = ("states A B S; silent S; start 1 0 0; transition A: 0.5 0 0.5;"
                   "transition S: 0.2 0.8 0; transition B: 0.3 0.7 0\n")
        direct = "states A B; start 1 0; transition A: 0.6 0.4; transition B: 0.3 0.7\n"
        self.assertClose(self.floats(through + emissions + asked),
                         self.floats(direct + emissions + asked))

    def test_far_points_and_narrow_densities_lose_nothing(self):
        one = "states A; start 1; transition A: 1; emission A: {}; observe {}; print ln(likelihood)"
        root = 0.5 * math.log(2 * math.pi)
        for emission, data, expected in (
            ("normal 0 1", "2000 0", -2e6 - 2 * root),
            ("normal 5 1e-90", "5 " * 10, 10 * (90 * math.log(10) - root)),
            ("poisson 0.001", "5000", 5000 * math.log(0.001) - 0.001 - math.lgamma(5001)),
            ("poisson 1e12", "1000000000000", -0.5 * math.log(1e12) - root),
        ):
            self.assertClose(self.floats(one.format(emission, data)), [expected], 1e-12)

    def test_a_mean_of_zero_allows_only_zero(self):
        model = f"{FRAME}emission A: poisson 0; emission B: poisson 2; observe 0 3 0\n"
        self.assertEqual(self.floats(f"{model}print possible_paths; print gamma(2,A)"), [4, 0])
        self.assertHolds(self.error(f"{model}emission B: poisson 0; train"), "position 2", "'3'")

    def test_the_forecast_is_a_mixture(self):
        table = self.table(f"{FRAME}emission A: normal 0 1; emission B: normal 3 2;"
                           "start 0.25 0.75; predict 1 > out.csv")
        parts = statistics.NormalDist(0, 1), statistics.NormalDist(3, 2)
        mean, low, high = map(float, table[1][3:6])
        self.assertClose([mean] + [0.25 * parts[0].cdf(x) + 0.75 * parts[1].cdf(x)
                                   for x in (low, high)], [2.25, 0.025, 0.975])
        table = self.table(f"{FRAME}emission A: poisson 4; emission B: poisson 20;"
                           "predict 1 > out.csv")
        below = list(itertools.accumulate(
            (density((4,), x) + density((20,), x)) / 2 for x in range(60)))
        self.assertEqual([int(cell) for cell in table[1][4:6]],
                         [next(x for x in range(60) if below[x] >= p) for p in (0.025, 0.975)])

    def table(self, commands):
        self.script(commands)
        return list(csv.reader(io.StringIO(self.read("out.csv"))))

    def test_samples_have_the_moments_of_their_states(self):
        found = self.floats(f"{TWO}emission B: normal -40 0.5, poisson 300; sample 20000;"
                            "train counts; print mean(B,1); print sd(B,1); print mean(B,2);"
                            "print mean(A,2); print sd(A,1)")
        self.assertClose(found, [-40, 0.5, 300, 2, 1], 0.03)


class Training(Numbers):
    def test_labels_give_plain_averages_however_large_the_level(self):
        values = [1e9 + x for x in (1.5, 2.5, 4, -3, -5.5)]
        self.file("d.csv", "x,s\n" + "".join(f"{x},{s}\n" for x, s in zip(values, "AAABB")))
        self.assertClose(
            self.floats("read d.csv column x labels s; train counts; print mean(B); print sd(A)"),
            [statistics.mean(values[3:]), statistics.pstdev(values[:3])], 1e-7)

    def test_viterbi_training_averages_along_the_path(self):
        self.assertClose(self.floats(
            f"{FRAME}emission A: poisson 2; emission B: poisson 30; observe 1 2 6 28 35;"
            "train viterbi 1; print mean(A); print mean(B)"), [3, 31.5])

    def test_tied_states_pool_and_frozen_ones_stay(self):
        model = f"{FRAME}emission A: normal 0 1; emission B: normal 3 2; observe 1 2 6\n"
        self.assertClose(self.floats(f"{model}tie A B; train 1; print mean(B); print sd(A);"
                                     "print parameters"), [3, statistics.pstdev((1, 2, 6)), 5])
        self.assertClose(self.floats(f"{model}freeze emission B; train 2; print sd(B);"
                                     "print parameters"), [2, 5])

    def test_a_collapse_is_floored_and_named_and_never_wins(self):
        draw = random.Random(1)
        values = [round(draw.gauss(4 * (t // 15 % 2), 1), 3) for t in range(60)]
        model = (f"{FRAME}emission A: normal 2 2; emission B: normal {values[7]} 0.0001;"
                 f"observe {' '.join(map(str, values))}\n")
        self.assertHolds(self.script(f"{model}train").stderr, "state B", "sd(B)")
        self.assertClose(self.floats(f"{model}train; print sd(B)"),
                         [statistics.pstdev(values) / 1e6])
        best = self.floats(f"{model}train restarts 6; print sd(A); print sd(B)")
        self.assertGreater(min(best), 0.5)

    def test_the_books_table_of_aic_and_bic(self):
        """Zucchini, MacDonald and Langrock, Table 6.1, and their three-state fit."""
        commands = "start stationary; train states 1 to 3"
        self.script(f"{commands} > out.csv", "earthquakes")
        rows = list(csv.reader(io.StringIO(self.read("out.csv"))))[1:4]
        found = [(int(row[1]), *(round(float(cell), 1) for cell in row[3:5])) for row in rows]
        self.assertEqual(found, [(1, 785.8, 788.5), (4, 692.6, 703.3), (9, 676.9, 701.0)])
        self.assertClose(self.floats(f"{commands}; print mean(1); print mean(2); print mean(3)",
                                     "earthquakes"), [13.146, 19.721, 29.714], 1e-3)

    def test_states_are_counted_on_long_data(self):
        count, low, high = self.floats(f"{FRAME}emission A: poisson 9; emission B: poisson 2;"
                                       "sample 2500; train states 1 to 3 restarts 2;"
                                       "print N; print mean(1); print mean(2)")
        self.assertClose([count, low, high], [2, 2, 9], 0.06)

    def test_states_are_counted_for_symbols_too(self):
        self.assertEqual(self.floats(
            "states A B; symbols x y z; start 1 0; transition A: 0.9 0.1; transition B: 0.1 0.9;"
            "emission A: 0.9 0.05 0.05; emission B: 0.05 0.05 0.9; sample 400;"
            "train states 1 to 3 restarts 4; print N"), [2])

    def test_a_stationary_start_follows_and_is_saved(self):
        model = ("states A B; start stationary; transition A: 1/2 1/2; transition B: 1/4 3/4;"
                 "symbols x; emission A: 1; emission B: 1\n")
        self.assertClose(self.floats(f"{model}print start(A); save s.hmm; load s.hmm;"
                                     "transition A: 3/4 1/4; print start(A); start 1 0;"
                                     "transition A: 1/2 1/2; print start(A)"), [1 / 3, 1 / 2, 1])
        self.assertIn("not unique", self.error(
            "states A B; transition A: 1 0; transition B: 0 1; start stationary"))

    def test_a_stationary_fit_to_many_short_sequences_is_a_summit(self):
        data = "observe A A B\n" + "add A B\n" * 5 + "add A A\nadd B B B\n"
        p, q = self.floats(f"{FRAME}start stationary\n{data}train; print a(A,B); print a(B,A)")

        def height(p, q):
            return (7 * math.log(q / (p + q)) + math.log(p / (p + q)) + 6 * math.log(p)
                    + 2 * math.log(1 - p) + 2 * math.log(1 - q))

        for dp, dq in itertools.product((-1e-4, 0, 1e-4), repeat=2):
            self.assertLessEqual(height(p + dp, q + dq), height(p, q))


class Input(Numbers):
    def test_bad_numbers_are_named_with_their_place(self):
        counts = f"{FRAME}emission A: poisson 2; emission B: poisson 5\n"
        self.file("d.csv", "day,n\nMon,1\nTue,4\nWed,-2\n")
        self.file("e.csv", "x\n1.5\n2\nhigh\n3\n4\n5\n")
        for commands, *parts in (
            (f"{counts}observe 1 -2", "position 2", "negative"),
            (f"{counts}observe 1 2 2.5", "position 3", "not whole"),
            (f"{counts}observe 1 many", "position 2", "'many'"),
            (f"{counts}observe (1, 2)", "2 numbers"),
            (f"{counts}read d.csv", "d.csv:4", "negative"),
            ("read e.csv", "e.csv:4", "'high'"),
            (f"{FRAME}emission B: normal 1 0", "sd(B)", "above 0"),
            (f"{FRAME}emission B: normal 1", "normal MEAN SD"),
            (f"{FRAME}emission B: poisson -1", "mean(B)"),
            (f"{FRAME}freeze emission", "no emissions"),
            (f"{counts}emission A: normal 0 1", "family normal"),
            ("observe 1.5 2; train states 2 poisson", "position 1", "not whole"),
        ):
            with self.subTest(commands):
                self.assertHolds(self.error(commands), *parts)

    def test_a_symbol_may_be_called_normal(self):
        self.assertEqual(self.floats("states A B; symbols normal cold; emission A: normal;"
                                     "emission B: normal=0.25 cold=0.75; print b(A,normal);"
                                     "print b(B,normal)"), [1, 0.25])

    def test_untidy_tables_give_the_same_data(self):
        for text in (
            "x,n\n1.5,3\n-2,\n0.25,4\n7,0\n",
            '\ufeff"","x","n"\r\n"1",1.5,3\r\n"2",-2,NA\r\n"3",2.5e-1,4\r\n"4",7,0\r\n',
            "Readings\n\nday;x;n\nMo;1,5;3\nTu;-2;\n\nWe;0,25;4\nTh;7;0\nTotal;6,75;7\n",
            "# a remark\nx\tn\n1.5\t3\n-2\tNaN\n.25\t4\n+7\t0",
        ):
            with self.subTest(text):
                self.assertEqual(self.data(f"read {self.file('d.csv', text)} column x n"),
                                 ["(1.5, 3) (-2, ?) (0.25, 4) (7, 0)"])

    def test_each_number_is_the_nearest_double(self):
        draw = random.Random(2)
        texts = [form % (draw.gauss(0, 1) * 10 ** draw.randrange(-30, 30))
                 for form in ("%r", "%.18e", "%.6f", "%.25g") for _ in range(2000)]
        self.file("d.txt", "\n".join(texts))
        self.assertEqual([float(word) for word in self.data("read d.txt")[0].split()],
                         [float(text) for text in texts])

    def test_few_whole_numbers_are_symbols_until_a_family_is_named(self):
        self.file("d.csv", "n\n1\n0\n3\n1\n0\n1\n")
        self.assertIn("3 symbols", self.output("read d.csv column n; states A B; show"))
        self.assertClose(self.floats("read d.csv header; train states 1 poisson; print mean(1)"),
                         [1])

    def test_rows_of_one_name_are_one_sequence(self):
        self.file("d.csv", "id,x,s\na,1.5,U\nb,2.5,U\na,NA,V\nb,-3,V\n")
        self.assertEqual(self.data("read d.csv by id labels s"), ["1.5 ?", "U V", "2.5 -3", "U V"])

    def test_undo_takes_back_an_append(self):
        self.assertEqual(self.data("observe 1.5; append 2; undo; append 3"), ["1.5 3"])


class Output(Numbers):
    def test_a_model_survives_each_file(self):
        asked = "print likelihood; print sd(B,1); print mean(A,2)"
        trained = self.floats(f"{TWO}train 2; save m.hmm; decode > d.csv; {asked}")
        self.assertEqual(self.floats(asked, "m.hmm"), trained)
        self.assertEqual(self.floats(f"read d.csv; {asked}", "m.hmm"), trained)

    def test_hmmlearn_has_variances(self):
        self.script("save m.json", "nile")
        saved = json.loads(self.read("m.json"))
        self.assertEqual((saved["means_"], saved["covars_"]), ([[1100], [850]], [[22500], [22500]]))
        saved.update(means_=[[1, 2], [3, 4]], covars_=[[[4, 0], [0, 9]], [[1, 0], [0, 16]]])
        self.assertEqual(self.floats("print sd(2,2)", self.file("m.json", json.dumps(saved))), [4])
        saved["covars_"][0][0][1] = 0.5
        self.assertIn("vary together", self.error("", self.file("m.json", json.dumps(saved))))
        self.script("save q.json", "earthquakes")
        self.assertEqual(self.floats("print mean(2)", "q.json"), [30])

    def test_explanations_put_the_numbers_in(self):
        self.assertIn("exp(−10) · 10^13 ÷ 13!", self.output("explain alpha(1900,1)", "earthquakes"))
        self.assertIn("(1160 − 850) ÷ 150", self.output("explain beta(1871,1)", "nile"))

    def test_mistakes_with_densities_are_named(self):
        for model, question, answer, words in (
            ("nile", "b(1,1090)", density((1100, 150**0.5), 1090), "for the variance"),
            ("nile", "b(1,1000)", 150 * density((1100, 150), 1000), "by the standard deviation"),
            ("earthquakes", "b(1,3)", math.exp(-10) * 10**3, "x!"),
        ):
            self.assertIn(words, self.output(f"check {question} = {answer:.5g}", model))

    def test_a_table_beside_its_values_is_graded(self):
        marked = self.output(f"{FRAME}emission A: normal 0 1; emission B: normal 3 2;"
                             "observe -0.2 2.6 1.3; forward > f.csv; grade f.csv")
        self.assertIn("All 9 cells are right", marked)
        self.assertNotIn("Not marked", marked)

    def test_every_table_and_explanation_works(self):
        commands = """show; forward; backward ln; posterior; viterbi; xi; counts; paths 3; predict 2
            stationary; compare; decode; plot; draw model; draw trellis; draw model > m.svg
            forward > f.tex; explain b(A,(1,?)); explain next(1,2); explain delta(4,B)
            explain xi(1,A,B); explain joint(A,A,B,B,A); explain sd(A,2); explain bic
            explain parameters; check alpha(1,A) = 0.5; train 1; explain sd(B,1)
            explain mean(B,2); convert arrival; sample 9; compare truth"""
        self.assertNotRegex(self.output(TWO + commands), r"\bnan\b|\binf\b|\(null\)")


if __name__ == "__main__":
    main()
