"""Steps of `undo` share their data, and no later change may show through in an earlier one."""
import random
import shlex

from harness import Case, main

MODEL = "states A B; symbols H T; randomize; observe H"


class History(Case):
    def saved(self, name):
        sequences = []
        for keyword, *words in map(shlex.split, filter(None, self.read(name).splitlines())):
            if keyword in ("observe", "add"):
                sequences.append(("", ""))
            if keyword in ("observe", "add", "append"):
                sequences[-1] = (sequences[-1][0] + "".join(words), "")
            if keyword == "label":
                sequences[-1] = (sequences[-1][0], "".join(words))
        return sequences

    def test_random_changes_agree_with_plain_copies(self):
        dice = random.Random(3)
        past, future, lines, expected = [([("H", "")], 0)], [], [MODEL], {}
        for step in range(3000):
            sequences, current = list(past[-1][0]), past[-1][1]
            word = "".join(dice.choices("HT?", k=dice.choice((1, 2, 9, 40))))
            command = dice.choice("add append append append label use undo undo redo".split())
            if command in ("undo", "redo"):
                source, target = (past, future) if command == "undo" else (future, past)
                if len(source) > (source is past):
                    target.append(source.pop())
                    lines.append(command)
                continue
            if command == "add":
                sequences.append((word, ""))
                current = len(sequences) - 1
            elif command == "append":
                sequences[current] = (sequences[current][0] + word, "")
            elif command == "label":
                word = "".join(dice.choices("AB", k=len(sequences[current][0])))
                sequences[current] = (sequences[current][0], word)
            else:
                current = dice.randrange(len(sequences))
                word = current + 1
            past.append((sequences, current))
            future.clear()
            lines.append(f"{command} {word}")
            if step % 50 == 0 or step > 2980:
                lines.append(f"save {step}.hmm")
                expected[f"{step}.hmm"] = sequences
        self.script("\n".join(lines))
        self.assertGreater(len(past[-1][0]), 128, "too few to fill one node of the store")
        for name, sequences in expected.items():
            self.assertEqual(self.saved(name), sequences, name)


main()
