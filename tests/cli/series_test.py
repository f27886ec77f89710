"""The pictures of counts and measurements, read back from their figures and from the terminal."""
import math
import re
import statistics

from figures_test import BLUE, ORANGE, Svg
from harness import Case, main

FRAME = "states A B; start 0.5 0.5; transition A: 0.8 0.2; transition B: 0.2 0.8\n"
# So far apart that each value's state is certain.
APART = FRAME + "emission A: normal 0 1; emission B: normal 20 2\n"
VALUES = [0.5, -1, 21, 18.5, None, 23, 1, 0, -0.5, 1.5, 19, 0.25, -2, 0.75, 2]
OBSERVE = "observe " + " ".join("?" if x is None else str(x) for x in VALUES) + "\n"
CHANNELS = FRAME + """emission A: normal 0 1, poisson 2; emission B: normal 20 2, poisson 30
observe (0, 1) (21, ?) (19, 33) ? (1, 3)
"""


class Chart(Svg):
    """A figure of one chart. Its scales come from the labels on its axes."""

    def __init__(self, source):
        super().__init__(source)
        labels = [text for text in self.texts if text.size == 8]
        self.across = [(text.x, text.words) for text in labels if text.y == labels[-1].y]
        rules = [line[0][1] for line in self.lines("#555555")[:1] + self.lines("#bbbbbb")]
        self.down = list(zip(rules, [text.words for text in labels if text.y != labels[-1].y]))

    def value(self, point):
        def scaled(place, marks):
            (a, low), *_, (b, high) = [(at, float(n.replace("−", "-"))) for at, n in marks]
            return low + (high - low) * (place - a) / (b - a)
        return scaled(point[0], self.across), scaled(point[1], self.down)

    def shapes(self, colour, wanted):
        return [[self.value(point) for point in line] for line in self.lines(colour)
                if wanted(len(line))]

    def marks(self, colour):
        """Without the one in the key."""
        return [tuple(map(statistics.mean, zip(*corners)))
                for corners in self.shapes(colour, lambda count: count in (3, 10))[1:]]

    def bars(self):
        return [(self.value((x, y)), self.value((x + width, y))[0])
                for box in self.all("rect") if box.get("fill") == "#d6d6d6"
                for x, y, width in [[float(box.get(key)) for key in ("x", "y", "width")]]]


class Pictures(Case):
    def chart(self, commands, *arguments):
        self.script(commands + " > plot.svg", *arguments)
        return Chart(self.read("plot.svg"))

    def assertNear(self, points, expected, delta=0.02):
        self.assertEqual(len(points), len(expected))
        for point, other in zip(points, expected):
            self.assertLess(math.dist(point, other), delta, (point, other))


class Series(Pictures):
    def test_each_value_has_its_states_mark_and_each_run_its_mean(self):
        timed = [(t, x) for t, x in enumerate(VALUES, 1) if x is not None]
        silent = APART.replace(FRAME, """states A B S; silent S; start 0.5 0.5 0
            transition A: 0.8 0 0.2; transition B: 0.2 0.8 0; transition S: 0 1 0\n""")
        for model in (APART, "emits arrival\n" + APART, silent,
                      "emits departure; first-time 1\n" + APART):
            chart = self.chart(model + OBSERVE + "plot")
            self.assertNear(chart.marks(BLUE), [point for point in timed if point[1] < 10])
            self.assertNear(chart.marks(ORANGE), [point for point in timed if point[1] > 10])
            self.assertNear(sum(chart.shapes(ORANGE, lambda count: count == 2), []),
                            [(2.5, 20), (6.5, 20), (10.5, 20), (11.5, 20)])
            self.assertHolds(chart.prose, "A: mean 0", "B: mean 20", "1 value is missing")

    def test_a_range_keeps_its_times(self):
        chart = self.chart(APART + OBSERVE + "first-time 1901; plot from 1904 to 1908")
        self.assertNear(chart.marks(ORANGE), [(1904, 18.5), (1906, 23)])

    def test_it_reads_without_colour(self):
        for arguments, marks in ((), "●▲"), (("--ascii",), "O^"):
            rows = [row for row in self.output(APART + OBSERVE + "plot", *arguments).splitlines()
                    if re.match(r".{6}[│┤|]", row)]
            found = sorted((x, mark) for row in rows for x, mark in enumerate(row) if mark in marks)
            self.assertEqual([mark for _, mark in found],
                             [marks[x > 10] for x in VALUES if x is not None])

    def test_a_group_has_one_mark(self):
        text = self.output(APART + OBSERVE + "group Both: A B; plot")
        self.assertHolds(text, "● Both\n", "its group")
        self.assertNotIn("▲", text)

    def test_an_arc_has_its_own_mean(self):
        rows = "".join(f"emission {arc}: poisson {mean}\n" for arc, mean in
                       [("A -> A", 1), ("A -> B", 40), ("B -> B", 100), ("B -> A", 200)])
        model = "emits arc\n" + FRAME + rows + "observe 1 41 99 198\n"
        levels = self.chart(model + "plot").shapes(ORANGE, lambda count: count == 2)
        self.assertEqual([round(line[0][1]) for line in levels], [40, 100])
        self.assertIn("B → A: mean 200", self.output(model + "plot densities"))

    def test_channels(self):
        self.assertHolds(self.output(CHANNELS + "plot"), "B: mean 20", "B: mean 30", "3 values are")
        self.assertNear(self.chart(CHANNELS + "plot channel 2").marks(ORANGE), [(3, 33)])
        self.assertIn("from 1 to 2", self.error(CHANNELS + "plot densities channel 3"))

    def test_a_long_series_makes_a_small_figure_that_keeps_a_lone_value(self):
        self.file("long.txt", "0.5\n" * 20000 + "21\n" + "-0.5\n" * 20000)
        chart = self.chart(APART + "read long.txt; plot")
        self.assertLess(len(self.read("plot.svg")), 60000)
        lone, = [box for box in chart.all("rect") if box.get("fill") == "#f0c7a6"]
        t, x = chart.value((float(lone.get("x")) + 1, float(lone.get("y")) + 1))
        self.assertAlmostEqual(t, 20001, delta=200)
        self.assertAlmostEqual(x, 21, delta=0.3)

    def test_the_posterior_is_still_there(self):
        for words in ("posterior", "B"):
            self.assertIn("γ(B)", self.output(APART + OBSERVE + "plot " + words))
        self.assertIn("emit numbers", self.error("plot densities", "coin"))


class Densities(Pictures):
    def test_each_curve_has_its_states_share_and_the_bars_count_the_data(self):
        chart = self.chart(APART + OBSERVE + "plot densities")
        values = [x for x in VALUES if x is not None]
        for colour, share, density in ((BLUE, 10 / 14, statistics.NormalDist(0, 1)),
                                       (ORANGE, 4 / 14, statistics.NormalDist(20, 2))):
            curve, = chart.shapes(colour, lambda count: count > 10)
            for x, y in curve:
                self.assertAlmostEqual(y, share * density.pdf(x), delta=0.002)
        counts = [(round(height * (right - left) * 14),
                   sum(left - 0.01 <= x < right - 0.01 for x in values))
                  for (left, height), right in chart.bars()]
        self.assertEqual([drawn for drawn, _ in counts], [counted for _, counted in counts])
        self.assertEqual(sum(drawn for drawn, _ in counts), 14)

    def test_poisson_chances_are_at_whole_numbers_and_need_no_data(self):
        chart = self.chart(FRAME + "emission A: poisson 3; emission B: poisson 9; plot densities")
        curve, = chart.shapes(ORANGE, lambda count: count > 10)
        for x, y in curve:
            k = round(x)
            self.assertAlmostEqual(x, k, delta=0.02)
            self.assertAlmostEqual(y, math.exp(-9) * 9 ** k / math.factorial(k), delta=0.001)

    def test_tied_states_keep_their_own_shares(self):
        chart = self.chart("states A B; start 1 0; transition A: 0 1; transition B: 0 1\n"
                           "emission A: normal 0 1; tie A B; observe 0.1 0.2 -1 1; plot densities")
        (_, first), = chart.marks(BLUE)
        (_, second), = chart.marks(ORANGE)
        self.assertAlmostEqual(second / first, 3, delta=0.05)

    def test_a_wild_value_is_left_out_and_counted(self):
        chart = self.chart(APART + "set seed 1; sample 200; append 5000; plot densities")
        self.assertIn("1 of the 201 values lies beyond", chart.prose)
        self.assertLess(max(right for _, right in chart.bars()), 50)

    def test_awkward_data_can_be_drawn(self):
        for mean, sd, values in [(5, 1, "5"), (0, 1, "? ?"), (0, 1, "0 " * 20),
                                 ("1e99", "1e98", "1e99 -1e99 " * 9), (0, "1e-99", "1e-99 0 " * 9),
                                 ("1e12", 0.001, "1000000000000.001 1e12 " * 9)]:
            model = f"{FRAME} emission A: normal {mean} {sd}; tie A B; observe {values}\n"
            for command in ("plot", "plot densities"):
                self.script(model + command + " > plot.tex")
                for text in (self.output(model + command), self.read("plot.tex")):
                    self.assertNotRegex(text, r"\b(nan|inf)\b")

    def test_they_move_in_the_training_view(self):
        terminal = self.terminal("earthquakes")
        terminal.wait_for_prompt()
        terminal.type("step train")

        def peaks(round_):
            terminal.wait_for(f"round {round_}")
            terminal.wait_for("q prompt")
            rows = [row[34:] for row in terminal.screen().splitlines()]
            return [max(row.find(mark) for row in rows) for mark in "●▲"]
        before = peaks(1)
        terminal.keys("r")
        after = peaks(2)
        # The book's guesses, 10 and 30, lie on either side of its fit.
        self.assertTrue(0 < before[0] < after[0] < after[1] < before[1], (before, after))


if __name__ == "__main__":
    main()
