"""Absorption, passage times and the long run, against Gauss's elimination in Python's fractions."""
import random
from fractions import Fraction as F

from harness import Case, main


def chain_text(rows):
    lines = ["states " + " ".join(f"s{i}" for i in range(len(rows))), "start uniform"]
    for i, row in enumerate(rows):
        lines.append(f"transition s{i}: " + " ".join(f"s{j}={p}" for j, p in row.items()))
    return "\n".join(lines) + "\n"


def random_rows(seed, count, arcs):
    rng = random.Random(seed)
    rows = []
    for _ in range(count):
        weights = {j: rng.randint(1, 5) for j in rng.sample(range(count), rng.randint(1, arcs))}
        rows.append({j: F(w, sum(weights.values())) for j, w in sorted(weights.items())})
    return rows


def solve(rows, unknown, reward):
    """x(i) = reward(i) + sum of a(i,k) x(k), where x is 0 outside `unknown`."""
    grid = [[F(i == j) - rows[i].get(j, 0) for j in unknown] + [F(reward(i))] for i in unknown]
    for k, pivot in enumerate(grid):
        pivot[:] = [x / pivot[k] for x in pivot]
        for row in grid:
            if row is not pivot:
                row[:] = [x - row[k] * y for x, y in zip(row, pivot)]
    return {i: row[-1] for i, row in zip(unknown, grid)}


def reachable(rows, i):
    seen, todo = {i}, [i]
    while todo:
        fresh = set(rows[todo.pop()]) - seen
        seen |= fresh
        todo += fresh
    return seen


def passage_column(rows, j):
    able = [i for i in range(len(rows)) if i != j and j in reachable(rows, i)]
    hit = solve(rows, able, lambda i: rows[i].get(j, 0))
    times = solve(rows, able, lambda i: 1)
    return [
        F(0) if i == j else "never" if i not in hit else times[i] if hit[i] == 1 else "∞"
        for i in range(len(rows))
    ]


def walk(count, up):
    last = count - 1
    return [{max(i - 1, 0): 1 - up, min(i + 1, last): up} for i in range(count)]


class Chains(Case):
    def assertClose(self, got, wanted):
        if isinstance(wanted, str) or wanted == 0:
            self.assertEqual(got, str(wanted))
        else:
            self.assertLess(abs(F(got.lstrip("≈")) / wanted - 1), 1e-12, (got, float(wanted)))

    def test_passage_times_of_any_chain(self):
        for seed in range(30):
            rows = random_rows(seed, 3 + seed % 9, 2 + seed % 2)
            wanted = list(zip(*(passage_column(rows, j) for j in range(len(rows)))))
            names = " ".join(f"s{j}" for j in range(len(rows)))
            both = f"passage\npassage {names}\n"
            results = self.results(chain_text(rows) + both + "set arithmetic float\n" + both)
            tables = [[row[1:] for row in r["tables"][0]["rows"]] for r in results]
            for table in tables[:2]:
                self.assertEqual(table, [[str(x) for x in row] for row in wanted])
            for table in tables[2:]:
                for got, right in zip(sum(table, []), sum(wanted, ())):
                    self.assertClose(got, right)

    def test_absorption_of_any_chain(self):
        for seed in range(20):
            rows = [{0: F(1)}, {1: F(1)}] + random_rows(seed, 8, 3)[2:]
            transient = [
                i for i in range(8) if any(i not in reachable(rows, k) for k in reachable(rows, i))
            ]
            wanted = {}
            for j in (0, 1):
                for i, x in solve(rows, transient, lambda i: rows[i].get(j, 0)).items():
                    wanted[f"absorbed(s{i},s{j})"] = x
            for j in transient:
                for i, x in solve(rows, transient, lambda i: i == j).items():
                    wanted[f"fundamental(s{i},s{j})"] = x
            for i, x in solve(rows, transient, lambda i: 1).items():
                if wanted[f"absorbed(s{i},s0)"] + wanted[f"absorbed(s{i},s1)"] == 1:
                    wanted[f"steps(s{i})"] = x
            asked = "".join(f"print {name}\n" for name in wanted)
            self.assertEqual(self.values(chain_text(rows) + asked), list(wanted.values()))

    def test_a_long_ruin_is_exact(self):
        rows = [{0: 1}] + walk(201, F(1, 2))[1:-1] + [{200: 1}]
        asked = "print absorbed(s30,s200); print steps(s30)"
        self.assertEqual(self.values(chain_text(rows) + asked), [F(30, 200), 30 * 170])

    def test_a_large_floating_chain(self):
        count = 601
        shifts = {1: F(1, 2), 77: F(1, 4), 300: F(1, 8), 421: F(1, 8)}
        rows = [{(i + s) % count: p for s, p in shifts.items()} for i in range(count)]
        # Every column sums to 1 too, so the shares are equal, and a return takes `count` steps.
        back = " + ".join(f"{p} * passage(s{s},s0)" for s, p in shifts.items())
        asked = f"set arithmetic float; print stationary(s17); print 1 + {back}"
        share, steps = self.values(chain_text(rows) + asked)
        self.assertAlmostEqual(share * count, 1, 12)
        self.assertAlmostEqual(steps / count, 1, 12)

    def test_a_share_too_small_for_a_double(self):
        text = chain_text(walk(400, F(1, 10))) + "set arithmetic float; print stationary(s399)"
        wanted = F(1, 9) ** 399 / sum(F(1, 9) ** i for i in range(400))
        self.assertAlmostEqual(self.values(text)[0] / wanted, 1, 11)

    def test_stopping_counts_as_absorption(self):
        model = "states A B; end 0 1/4; transition A: 1/2 1/2; transition B: 0 3/4; "
        self.assertEqual(self.values(model + "print steps(A)"), [2 + 4])
        self.assertHolds(self.output(model + "absorption"), "stops")

    def test_periods_and_plain_messages(self):
        model = chain_text([{1: F(1, 2), 3: F(1, 2)}, {2: 1}, {1: 1}, {3: 1}])
        self.assertHolds(self.output(model + "stationary"), "Class 1 has period 2", "not unique")
        self.assertHolds(self.output(model + "absorption"), "ends in {s1 s2}", "∞")
        for question, words in {
            "passage(s3,s1)": "state s1 cannot be reached from state s3",
            "passage(s0,s1)": "may never reach state s1",
            "steps(s0)": "may never be absorbed",
            "steps(s1)": "no absorbing state can be reached",
            "absorbed(s0,s1)": "not absorbing",
            "fundamental(s0,s3)": "s3 is absorbing",
        }.items():
            self.assertHolds(self.error(model + "print " + question), words)
        self.assertHolds(self.error("load weather; absorption"), "no transient state")

    def test_explain_lists_the_equations(self):
        model = chain_text([{0: 1}] + walk(5, F(1, 2))[1:-1] + [{4: 1}])
        self.assertHolds(
            self.output(model + "explain steps(s2); explain absorbed(s1,s0)"),
            "1 + 1/2 · 3  +  1/2 · 3",
            "1 + 1/2 · x(s1) + 1/2 · x(s3)",
            "1/2 · 1 + 1/2 · x(s2)",
        )


if __name__ == "__main__":
    main()
