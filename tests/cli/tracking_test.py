"""The filter, particles and mazes, against the same steps written out in Python's fractions."""
import itertools
import random
import re
import shutil
from fractions import Fraction as F
from xml.etree import ElementTree

from harness import ROOT, Case, main

TOPICS = ("filtering", "particles", "absorption")
MAZE = ["..#.", "#...", ".#.#"]
SIDES = {"N": (-1, 0), "S": (1, 0), "E": (0, 1), "W": (0, -1)}


def random_row(rng, width):
    cuts = sorted(rng.randint(0, 10) for _ in range(width - 1))
    return [F(b - a, 10) for a, b in zip([0] + cuts, cuts + [10])]


def pick(chances, number):
    ends = itertools.accumulate(chances)
    return next(i for i, end in enumerate(ends) if number * sum(chances) < end)


class Trial:
    """A model of three states in tenths, so that numbers often fall on the edge of an interval."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.emits = ("state", "arrival", "departure")[seed % 3]
        self.start = random_row(rng, 3)
        self.a = [random_row(rng, 3) for _ in range(3)]
        self.b = [random_row(rng, 2) for _ in range(3)]
        self.seen = [rng.randrange(2) for _ in range(4)]
        rows = [("start", self.start)] + [(f"transition {i}:", r) for i, r in enumerate(self.a)]
        rows += [(f"emission {i}:", r) for i, r in enumerate(self.b)]
        self.text = f"states 0 1 2; symbols 0 1; emits {self.emits}\n"
        self.text += "".join(f"{head} {' '.join(map(str, row))}\n" for head, row in rows)
        self.text += "observe " + " ".join(map(str, self.seen)) + "\n"

    def weight(self, before, after, symbol):
        return self.b[before if self.emits == "departure" else after][symbol]

    def particles(self, count, numbers):
        now = [pick(self.start, next(numbers)) for _ in range(count)]
        columns = [] if self.emits == "state" else [now]
        for symbol in self.seen:
            moved = [pick(self.a[i], next(numbers)) for i in now] if columns else now
            weights = [
                sum(self.weight(i, j, symbol) for i, j in zip(now, moved) if j == state)
                for state in range(3)
            ]
            now = [pick(weights if any(weights) else [1] * 3, next(numbers)) for _ in now]
            columns.append(now)
        return [[str(state) for state in column] for column in columns]

    def filter(self):
        """Each row is the moved, weighed and normalised belief; None if it is impossible."""
        belief, rows = self.start, []
        for symbol in self.seen:
            stays = self.emits == "state" and not rows
            arcs = [[belief[i] * (i == j if stays else self.a[i][j]) for i in range(3)]
                    for j in range(3)]
            weighed = [sum(x * self.weight(i, j, symbol) for i, x in enumerate(arcs[j]))
                       for j in range(3)]
            if not any(weighed):
                return None
            belief = [x / sum(weighed) for x in weighed]
            rows += zip(map(sum, arcs), weighed, belief)
        return rows


class Tracking(Case):
    def test_the_filter_in_three_parts(self):
        for seed in range(18):
            trial = Trial(seed)
            if not (wanted := trial.filter()):
                self.assertHolds(self.error(trial.text + "filter"), "probability 0")
                continue
            table, value = self.results(trial.text + "filter; print weighed(4,1)")
            rows = table["tables"][0]["rows"][-12:]
            self.assertEqual([(F(r[3]), F(r[5]), F(r[6])) for r in rows], wanted)
            self.assertEqual(F(value["value"]), wanted[-2][1])

    def test_particles_follow_the_given_numbers(self):
        for seed in range(30):
            trial = Trial(seed)
            numbers = [F(trial.rng.randrange(20), 20) for _ in range(36)]
            command = "particles 4 using " + " ".join(map(str, numbers))
            wanted = trial.particles(4, iter(numbers))
            self.assertEqual(self.results(trial.text + command)[0]["particles"], wanted)

    def test_the_berkeley_example(self):
        shutil.copy(ROOT / "tests/published/chains/temperature.hmm", self.folder)
        result = self.results(
            "load temperature.hmm; particles at 15 12 12 10 18 14 12 11 11 10 using "
            "0.467 0.452 0.583 0.604 0.748 0.932 0.609 0.372 0.402 0.026 "
            "0.315 0.829 0.304 0.368 0.459 0.891 0.282 0.980 0.898 0.341"
        )[0]
        self.assertEqual(result["moved"][1], "15 13 13 11 17 15 13 12 12 10".split())
        self.assertEqual(result["particles"][1], ["13"] * 7 + ["15", "13", "13"])

    def test_many_particles_come_near_the_filter(self):
        stopping = "end 0 1/2; transition rain: 0.7 0.3; transition dry: 0.1 0.4"
        counts = "states A B; start uniform; transition A: .9 .1; transition B: .2 .8\n"
        counts += "emission A: poisson 2; emission B: poisson 6; observe 1 ? 7 4"
        for model in ("load robot", "load coin", "load umbrella; use 2; " + stopping, counts):
            text = self.output(model + "\nparticles 20000 > p.csv; particles 20000")
            errors = [line.split(",")[5] for line in self.read("p.csv").splitlines()[1:4]]
            self.assertLess(max(float(e.lstrip("≈")) for e in errors), 0.03)
            last = [float(line.split()[2]) for line in text.splitlines()[-4:]]
            self.assertLess(last[-1], min(0.02, last[0]))

    def test_the_seed_repeats_a_run_and_any_part_of_it(self):
        runs = self.results("load robot; set seed 5; particles 9; set seed 5; particles 9 from 4")
        self.assertEqual(runs[0]["particles"][3:], runs[1]["particles"])

    def test_bad_random_numbers_are_named(self):
        for bad in ("1", "-0.1", "x"):
            self.assertHolds(self.error(f"load coin; particles 2 using .5 .1 {bad}"), "number 3")

    def test_a_maze_is_the_model_that_it_says(self):
        free = {(r, c) for r, row in enumerate(MAZE, 1) for c, x in enumerate(row, 1) if x == "."}
        wanted = {}
        for r, c in free:
            around = {side: (r + y, c + x) for side, (y, x) in SIDES.items()}
            ways = [p for p in around.values() if p in free] or [(r, c)]
            wanted[f"start(r{r}c{c})"] = F(1, len(free))
            wanted.update({f"a(r{r}c{c},r{y}c{x})": F(1, len(ways)) for y, x in ways})
            for reading in ("-", "NSW", "E", "NSEW"):
                wrong = sum((side in reading) == (p in free) for side, p in around.items())
                wanted[f"b(r{r}c{c},{reading})"] = F(1, 5) ** wrong * F(4, 5) ** (4 - wrong)
        asked = "".join(f"\nprint {name}" for name in wanted)
        untidy = "\ufeffThe ground floor\r\n\r\n" + "".join(" ".join(r) + " \r\n" for r in MAZE)
        for text in ("\n".join(MAZE), untidy):
            made = f"maze {self.file('m.txt', text)} error 0.2; save m.hmm; load m.hmm"
            self.assertEqual(self.values(made + asked), list(wanted.values()))

    def test_the_robot_is_the_maze_in_the_docs(self):
        shutil.copy(ROOT / "doc/examples/maze.txt", self.folder)
        self.script("maze maze.txt; save a.hmm; load robot; save b.hmm")
        rows = [[x for x in self.read(name).splitlines() if x.startswith(("trans", "emis"))]
                for name in ("a.hmm", "b.hmm")]
        self.assertEqual(len(rows[0]), 2 * 42)
        self.assertEqual(*rows)

    def test_a_bad_maze_names_the_place(self):
        for text, words in {
            "..#\n\n..\n": "m.txt:3: row 2 of the maze has 2 squares, but the first has 3",
            "..#\n.x.\n": "m.txt:2: column 2 has 'x'",
            "\n": "m.txt: the maze is empty",
            "##\n": "no free square",
            ("." * 100 + "\n") * 41: "m.txt:41: a maze may have at most 4096",
        }.items():
            self.assertHolds(self.error("maze " + self.file("m.txt", text)), words)

    def test_maps_in_figures(self):
        for command in ("filter", "plot", "draw map viterbi", "particles 50", "draw model"):
            self.script(f"load robot; {command} > map.svg")
            shapes = ElementTree.fromstring(self.read("map.svg")).findall(".//{*}rect")
            self.assertGreater(len(shapes), 42)
        self.assertHolds(self.error("load coin; draw map"), "has no map")

    def test_a_particle_problem_agrees_with_its_statement(self):
        for seed in range(4):
            text = self.output(f"practice particles medium seed {seed}\n" + "skip\n" * 12)
            text = text.split("Problem 2")[0]
            rows = [[F(x) for x in row.split()[2:]] for row in re.findall(r"^\d  .*", text, re.M)]
            symbol = 3 + ("Observed: quiet" in text)
            moved = [
                pick(rows[int(state) - 1][:3], F(number))
                for state, number in re.findall(r"in state (\d), and its number is (0.\d+)", text)
            ]
            weights = [moved.count(i) * rows[i][symbol] for i in range(3)]
            drawn = [pick(weights, F(x)) for x in re.findall(r"with the number (0.\d+)", text)]
            self.assertEqual(
                [F(x) for x in re.findall(r"The answer is ([\d./]*\d)", text)],
                [i + 1 for i in moved] + weights + [i + 1 for i in drawn]
                + [F(drawn.count(drawn[0]), 4)],
            )

    def test_practice_has_kind_numbers_and_sheets_have_keys(self):
        for topic, level in itertools.product(TOPICS, ("easy", "medium", "hard")):
            text = self.output(f"practice {topic} {level}\n" + "skip\n" * 50)
            self.assertIn("Problem 4", text)
            for denominator in re.findall(r"The answer is \d+/(\d+)", text):
                self.assertLessEqual(int(denominator), 1000)
            self.assertIn("Problem 4", self.output(f"worksheet {topic} {level} key"))
        self.assertIn("From 3", self.output("load drunkard; worksheet this absorption"))
        self.assertIn("Time passes", self.output("load coin; worksheet this filtering"))

    def test_wrong_answers_are_diagnosed(self):
        for question, words in {
            "load drunkard; check steps(1) = 2": "forget to count the first step",
            "load umbrella; check weighed(1,rain) = 9/11": "normalise it",
        }.items():
            self.assertHolds(self.output(question), words)

    def test_arrow_keys_drive_the_robot(self):
        terminal = self.terminal("robot")
        terminal.wait_for_prompt()
        terminal.type("step filter")
        terminal.wait_for("really at r1c1")
        terminal.keys("Up")
        terminal.wait_for("cannot go that way")
        terminal.keys("Right", "Right", "Right", "Down")
        terminal.wait_for("really at r2c4")
        terminal.keys("q")
        terminal.wait_for("sequence 2")
        terminal.type("print true_path; use 1; print best_path")
        terminal.wait_for("r1c1 r1c2 r1c3 r1c4 r2c4")
        terminal.wait_for("r3c6 r2c6 r1c6")

    def test_a_typed_observation_moves_the_belief(self):
        terminal = self.terminal("umbrella", "-e", "step filter")
        terminal.wait_for("o observe")
        terminal.keys("End", "o")
        terminal.type("snow")
        terminal.wait_for("'snow'")
        terminal.keys("o")
        terminal.type("none")
        terminal.wait_for("0.1907")  # 0.6533 * 0.1, over that plus 0.3467 * 0.8


if __name__ == "__main__":
    main()
