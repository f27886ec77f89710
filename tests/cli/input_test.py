"""What people type and hold: matrices, lists, words, boundaries, labels, options and guesses."""
import bz2
import gzip
import io
import lzma
import re
import shlex
import struct
import tarfile
import zlib
from fractions import Fraction as F

from harness import Case, main

XY = "states X Y; symbols a b c; start 1/2 1/2\n"
MOVES = [F(7, 10), F(3, 10), F(2, 5), F(3, 5)]
PRINT_MOVES = "print a(X,X); print a(X,Y); print a(Y,X); print a(Y,Y)"
COIN = "states X; symbols H T; start 1; transition X: 1; emission X: 1/3 2/3\n"
BITS = "states X; symbols 0 1; start 1; transition X: 1; emission X: 1/3 2/3\n"
TAGGER = "unknown <unk>; read train.txt; train counts\n"


class Inputs(Case):
    def setUp(self):
        super().setUp()
        self.file("train.txt", "we/N saw/V 4/C birds/N ./P\n")

    def data(self, commands):
        """Each sequence's words, and after a bar its labels, as `save` writes them."""
        self.notes = self.script(commands + "\nsave data.hmm").stderr
        found = []
        for keyword, *words in map(shlex.split, filter(None, self.read("data.hmm").replace(
                "'", "’").splitlines())):
            if keyword in ("observe", "add"):
                found.append(" ".join(words).replace("’", "'"))
            elif keyword == "label":
                found[-1] += " | " + " ".join(words)
        return found

    def sequences(self, before, content, options="", name="d"):
        return self.data(f"{before}read {self.file(name, content)} {options}")

    def refusal(self, before, content, options="", name="d"):
        return self.error(f"{before}read {self.file(name, content)} {options}")


class Matrices(Inputs):
    LAYOUTS = [
        "[[0.7, 0.3], [0.4, 0.6]]", "[[0.7 0.3]\n [0.4 0.6]]", "[0.7 0.3; 0.4 0.6]",
        "[0.7, 0.3\n 0.4, 0.6]", "[\n  [0.7, 0.3],  # from X\n  [0.4, 0.6],\n]",
        "= np.array([[7.e-01, 3.e-01],\n       [4.e-01, 6.e-01]], dtype=float32)",
        "[[0.7\n  0.3]\n [0.4\n  0.6]]", "((0.7, 0.3), (0.4, 0.6))",
        "[[1 - 0.3, 0.3], [2/5, (1 - 0.4)]]",
        "{'Y': {'Y': 0.6, 'X': 0.4},\n 'X': {'X': 0.7, 'Y': 0.3}}",
        "\n     [,1] [,2]\n[1,]  0.7  0.3\n[2,]  0.4  0.6\n",
        "     [,1] [,2]\n[1,]  0.7  0.3\n[2,]  0.4  0.6",
        "\n> A\n  [,1] [,2]\nX  0.7  0.3\nY  0.4  0.6",
        "\nA =\n\n    0.7000    0.3000\n    0.4000    0.6000\n",
        "\n| from | Y | X |\n|:-|--:|---|\n| **X** | 0.3 | 0.7 |\n| **Y** | 0.6 | 0.4 |",
        "\n2×2 Matrix{Float64}:\n 0.7  0.3\n 0.4  0.6",
        "\nX;Y\n0,7;0,3\n0,4;0,6",
        "\n\\begin{pmatrix}\n0.7 & 0.3 \\\\\n\\frac{2}{5} & 0.6\n\\end{pmatrix}",
        r"\begin{pmatrix}\frac 7{10}&\frac{3}{10}\\\frac 25&\frac35\\ \end{pmatrix}",
        "\n" r"\begin{array}{@{}cc@{}} 0.7 & 0.3 \\ 0.4 & \tfrac{3}{5} \end{array}",
    ]

    def test_each_layout_serves_in_a_script_a_model_file_and_a_file_of_its_own(self):
        for layout in self.LAYOUTS:
            with self.subTest(layout):
                self.file("m.hmm", f"{XY}transition {layout}\ntitle After")
                self.file("a.txt", "A " * layout.startswith("=") + layout)
                ways = [f"{XY}transition {layout}", "load m.hmm", XY + "load a.txt transition"]
                self.assertEqual(self.values("".join(f"clear\n{way}\n{PRINT_MOVES}\n"
                                                     for way in ways)), MOVES * 3)

    def test_a_script_may_end_with_a_table(self):
        self.file("s", XY + "transition\n0.7 0.3\n0.4 0.6")
        self.assertEqual(self.values("run s; " + PRINT_MOVES), MOVES)

    def test_at_the_prompt_it_waits_for_the_rest(self):
        terminal = self.terminal()
        for line, prompt in (("states X Y; start X", "hmmlab>"), ("transition [[1, 0],", "...>"),
                             ("[1/7, 6/7]]; print 7 * a(Y,Y) * 7", "42\nhmmlab>"),
                             ("transition", "...>"), ("0 1", "0 1\n   ...>"),
                             ("1/9 8/9", "8/9\n   ...>"), ("", "hmmlab>"),
                             ("9 * a(Y,Y) * 7", "56\nhmmlab>"), ("start [1,", "...>")):
            terminal.type(line)
            terminal.until(lambda screen: re.sub(r" *\n+", "\n", screen).rstrip().endswith(prompt),
                           prompt)
        terminal.keys("C-c")
        terminal.wait_for_prompt()

    def test_a_start_and_one_row(self):
        for start in ("[0.6, 0.4]", "[0.6; 0.4]", "c(0.6, 0.4)", "= [[0.6 0.4]]", "[1] 0.6 0.4",
                      "{'Y': 0.4, 'X': 0.6}", "c(Y=0.4, X=0.6)", "1 - 0.4 2*0.2", "X=1-0.4 Y=0.4",
                      "(1-0.4) (0.4)"):
            with self.subTest(start):
                self.assertEqual(self.values(f"{XY}start {start}\ntransition X: [0.7, 0.3]\n"
                                             "transition Y: Y; print start(X); print a(X,Y)"),
                                 [F(3, 5), F(3, 10)])

    def test_what_show_prints_loads_with_its_start_and_end(self):
        shown = self.output("show", "eisner")
        table = shown[shown.index("from "):shown.index("b(i,k)")]
        self.assertEqual(self.values(f"transition\n{table}print start(C); print a(C,C); "
                                     "print end(H)"), [F(1, 2), F(4, 5), F(1, 10)])
        self.assertEqual(self.values(XY + "transition [.9 .1; .7 .3; .4 .6]; print start(X)\n" +
                                     PRINT_MOVES), [F(9, 10)] + MOVES)

    def test_counts_wait_for_normalize(self):
        for counts in ("7,3\n4,6", ",X,Y\nX,14,6\nY,4,6", "0,1\n7,3\n2,3", "70.0 30.0\n40 60",
                       "from,1,2\n1,7,3\n2,4,6", "[[7 3] [4 6]]",
                       ",X,Y,Total\nX,7,3,10\nY,4,6,10\nTotal,11,9,20"):
            with self.subTest(counts):
                load = XY + f"load {self.file('a.csv', counts)} transition\n"
                self.assertIn("`normalize`", self.error(load + "show"))
                self.assertEqual(self.values(load + "normalize; " + PRINT_MOVES), MOVES)
        self.assertEqual(self.values(XY + "transition X: 7 3; transition Y: 2 3; normalize\n" +
                                     PRINT_MOVES), MOVES)
        self.assertIn("`normalize`", self.error(XY + "rows loose; transition X: 7 3"))
        never_left = XY + "transition [7 3; 0 0]\n"
        self.assertIn("`transition Y: Y`", self.error(never_left))
        self.assertEqual(self.values(never_left + "transition Y: Y; normalize; a(X,X)"), MOVES[:1])
        self.assertIn("thousands", self.error(XY + 'transition\n"1,200",3\n4,6'))

    def test_a_one_may_be_rounded_to_significant_digits(self):
        self.script(XY + "transition X: 1 2.34567e-07")
        self.assertIn("sums to", self.error(XY + "transition X: 1 0.0001"))

    def test_faults(self):
        for text, part in (("transition [[1, 0], [0, 1]\nshow", "stdin:2: in the matrix, a brack"),
                           ("transition [[1, 0], [1]]", "has 2 cells"),
                           ("transition {'X': {'X': 1}, 'Y': {'Z': 1}}", "square"),
                           ("start 1-likelihood 0", "not a number"), ("start 1/(1-1) 0", "1/(1-1)"),
                           ("start 0.2-0.5 1.3", "between 0 and 1"), ("start 9^9^9^9 0", "9^9"),
                           ("transition 0.7 0.3; 0.4 0.6", "brackets"), ("transition", "one row")):
            self.assertIn(part, self.error(XY + text), text)

    def test_an_option_may_follow_a_typed_matrix(self):
        line = XY + "transition [1 0; 0 1]; emission [.5 .1; .4 .3; .1 .6]"
        self.assertIn("`transposed`", self.error(line))
        self.assertEqual(self.values(line + " transposed; print b(Y,c)"), [F(3, 5)])


class Lists(Inputs):
    def test_commas_quotes_and_brackets(self):
        for written in ("a, b", "[a, b]", "['a', 'b']", '["a",\n "b"]', "= ('a', 'b')", "{a, b}",
                        'c("a", "b")', "'a', 'b'", "array(['a', 'b'], dtype='<U1')",
                        '[1] "a" "b"', "[['a'], ['b']]", "= a b"):
            with self.subTest(written):
                self.assertEqual(self.data(f"states X Y; symbols {written}\nobserve {written}\n"
                                           "label ['Y', 'X']"), ["a b | Y X"])
        self.assertEqual(self.data(BITS + "observe '011'"), ["0 1 1"])
        self.assertIn("'10'", self.error(BITS + "observe ['10', '11']"))
        self.assertIn("`add`", self.error(BITS + "observe [[0, 1], [1, 1]]"))

    def test_lists_of_numbers(self):
        self.assertEqual(self.sequences("states X; emission X: poisson 2\n", "[2, 4, 12]\n[1]"),
                         ["2 4 12", "1"])
        channels = "states X; emission X: normal 0 1, poisson 2; observe "
        self.assertEqual(self.data(channels + "[[0.5, 3],\n [1.5, 4]]"),
                         self.data(channels + "(0.5, 3) (1.5, 4)"))

    def test_brackets_and_quotes_may_be_names(self):
        for names in "[ ]", "( a )", "[CLS] a [SEP]", "'s 'tis", "\"'n'\"", '"[a]"':
            first = self.data(f"states X; symbols {names}; observe {names}")
            self.assertEqual(len(first[0].split()), len(names.split()))
            self.assertEqual(self.data("load data.hmm"), first)
        self.file("old.hmm", "format 1\nstates [x]\nsymbols [a b]\nobserve [a\nadd b]\n")
        self.assertEqual(self.data("load old.hmm"), ["[a", "b]"])

    def test_lists_in_files(self):
        for content in ("[0, 1, 1]\n[1, 0]", "[[0, 1, 1], [1, 0]]", "[[0 1\n  1]\n [1 0]]",
                        "[1] 0 1\n[3] 1\n[1] 1 0", "obs = [['0', '1', '1'], ['1', '0']]"):
            for before in BITS, "":
                self.assertEqual(self.sequences(before, content), ["0 1 1", "1 0"], content)
        self.assertEqual(self.sequences(BITS, "array([[0.],\n       [1.]])"), ["0 1"])


class Words(Inputs):
    def test_a_first_number_may_be_the_length(self):
        bits = "0 1 1 0 1 0 0 0 1 1"
        for content in f"10 {bits}", f"10\n{bits[:9]}\n{bits[10:]}", "10\n0110100011":
            self.assertEqual(self.sequences(BITS, content), [bits])
            self.assertIn("length", self.notes)
        self.assertEqual(self.sequences("", f"10 {bits}"), [bits])
        self.assertEqual(self.sequences(BITS, "2 0 1\n3 1 1 1"), ["0 1", "1 1 1"])
        self.file("d", "100000 " + "0 1 " * 50000)
        self.assertEqual(self.values(f"read d; T; clear; {BITS}read d; T"), [100000] * 2)
        self.assertHolds(self.refusal(BITS, "1000 0 1 1"), "'1000'", "which is 3")

    def test_a_number_among_symbols_is_not_split(self):
        self.assertHolds(self.refusal(BITS, "0 1 10 1"), "'10'", "`characters`")
        self.assertEqual(self.sequences(BITS, "0 1 10 1", "characters"), ["0 1 1 0 1"])
        self.assertIn("'10'", self.error(BITS + "observe 10 0 1 1"))
        self.assertEqual(self.data(BITS + "observe 0110 10"), ["0 1 1 0 1 0"])
        self.assertEqual(self.sequences(BITS, "0110 10"), ["0 1 1 0 1 0"])
        self.assertIn("'0110'", self.notes)

    def test_an_error_names_the_whole_word(self):
        for content in "H T Heads T", "Heads", "H 1.5":
            word = content.replace("H ", "").replace("T", "").strip()
            self.assertIn(f"'{word}'", self.refusal(COIN, content))
            self.assertIn(f"'{word}'", self.error(COIN + "observe " + content))

    def test_text_keeps_every_word(self):
        lines = ["# of birds , 1,000 ; 4.0 ?", "### NA", "[ we, ]"]
        self.assertEqual(self.sequences(TAGGER, "\n".join(lines)), lines)
        self.assertEqual(self.sequences("", "#1 fan , 1,000 4.0\n### x"),
                         ["#1 fan , 1,000 4.0", "### x"])
        self.assertEqual(self.sequences("", "# of birds .\nwhy ?"), ["# of birds .", "why ?"])
        self.assertEqual(self.sequences("", "w,t\n#,A\n###,B\n# x,A\n", "column w", "d.csv"),
                         ["# ### # x"])

    def test_missing_marks_are_whole_words(self):
        letters = "states X; symbols A N\n"
        self.assertEqual(self.sequences(letters, "A NA N"), ["A ? N"])
        self.assertEqual(self.sequences(letters, "ANN\nNA"), ["A N N", "N A"])
        self.assertEqual(self.data(letters + "observe A NA N"), ["A ? N"])

    def test_a_question_mark_is_the_word_if_the_model_has_it(self):
        model = 'states X; symbols why "?"; start 1; transition X: 1; emission X: 1/3 2/3\n'
        self.file("d", "why ? NA")
        self.assertEqual(self.values(model + "observe why ?; print likelihood; read d\n"
                                     "save m.hmm; load m.hmm; print likelihood"), [F(2, 9)] * 2)

    def test_numpy_writes_whole_numbers_with_an_exponent(self):
        content = "".join(f"{k:.18e}\n" for k in (1, 0, 1))
        for before in "", BITS, "states 0 1\n":
            self.assertEqual(self.sequences(before, content), ["1 0 1"])
            self.assertIn("as 1", self.notes)

    def test_empty_records_and_totals(self):
        self.assertEqual(self.sequences(COIN, "n,toss,won\n1,H,2\n,,\n3,T,5\nTotal,,7\n,,\n", "",
                                        "d.csv"), ["H ? T"])
        self.assertHolds(self.notes, "'Total'", "1 record")
        self.assertEqual(self.sequences(COIN, "day,toss\nMon,H\nTue,T\nWed,\n", "", "d.csv"),
                         ["H T ?"])

    def test_what_decode_writes_as_csv_reads_back(self):
        self.file("t", "-LRB-/-L- =x/A '--/A ,/, #/A NA/A 4.0/A\n@b/A ###/A\n")
        model = "read t; train counts\n"
        expected = self.data(model + "decode > d.csv; decode > d.tsv")
        for before in "", model:
            for name in "d.csv", "d.tsv":
                self.assertEqual(self.data(f"{before}read {name}"), expected)
        self.assertEqual(self.data(BITS + "observe 1 ? 0; add 1; decode > d.csv; read d.csv"),
                         ["1 ? 0 | X X X", "1 | X"])


class Boundaries(Inputs):
    def test_with_a_word_on_each_line_a_blank_line_ends_a_sequence(self):
        for line in "{}", "{}/X", "{}_X", "{}\tX":
            content = "\n".join(line.format(word) if word != "_" else "" for word in "HT__TT")
            tags = [" | X X", " | X X X X"] if "X" in line else ["", ""]
            with self.subTest(line):
                self.assertEqual(self.sequences(COIN, content), ["H T" + tags[0], "T T" + tags[0]])
                self.assertEqual(self.sequences(COIN, content, "join"), ["H T T T" + tags[1]])
        self.assertEqual(self.sequences(COIN, "s,x\nH,X\nT,X\n\nT,X\n", "labels x", "d.csv"),
                         ["H T | X X", "T | X"])
        self.assertEqual(self.sequences(COIN, "H\nT\n\nT\n", "", "d.csv"), ["H T", "T"])

    def test_rows_of_one_name_are_one_sequence(self):
        for content in "id,t,s\nb,1,H\na,1,T\nb,2,T\na,2,T\n", "id t s\nb 1 H\na 1 T\nb 2 T\na 2 T":
            self.assertEqual(self.sequences(COIN, content, "by id"), ["H T", "T T"])

    def test_numbered_subjects_are_not_taken_for_counts(self):
        content = "who,where\n" + "".join(f"{k * 7 % 30},{'uv'[k % 2]}\n" for k in range(60))
        self.assertIn("column where`", self.refusal("", content, "", "d.csv"))

    def test_a_row_for_each_subject(self):
        content = "id,age,w1,w2,sex\n1,30,1,NA,f\n0,41,0,1,m\n"
        self.assertEqual(self.sequences(BITS, content, "by id column w1 to w2", "d.csv"),
                         ["1 ?", "0 1"])
        for options in "lines", "lines by id", "lines column 2":
            self.assertEqual(self.sequences(BITS, "id,w1,w2\n1,1,1\n0,0,1\n", options, "d.csv"),
                             ["1 1", "0 1"])


class Labels(Inputs):
    EXPECTED = ["the dog | D N", "dogs run . | N V ."]

    def test_each_way_to_tag(self):
        for content in ("the_D dog_N\ndogs_N run_V ._.",
                        "\n==========\n\n[ the/D dog/N ]\n\n==========\n[ dogs/N ]\nrun/V \n./. \n",
                        "1\tthe\tD\n2\tdog\tN\n\n1\tdogs\tN\n2\trun\tV\n3\t.\t.\n"):
            self.assertEqual(self.sequences("", content), self.EXPECTED)

    def test_penn_text_may_have_its_brackets_and_no_tags(self):
        self.assertEqual(self.sequences(TAGGER, "[ we ]\nsaw \n[ the birds ]\n. \n\n[ we ]\n"),
                         ["we saw the birds .", "we"])

    def test_an_underscore_may_be_a_part_of_a_name(self):
        self.assertEqual(self.sequences("", "up_big up_small"), ["up_big up_small"])
        self.assertIn("`tagged`", self.notes)
        self.assertEqual(self.sequences("", "up_big up_small", "tagged"), ["up up | big small"])

    def test_a_second_file(self):
        for content in "D N\nN V .", "D\nN\n\nN\nV\n.\n", "DN\nNV.", "D,N,N,V,.":
            self.file("tags", content)
            self.assertEqual(self.sequences("", "the dog\ndogs run .", "labels tags"),
                             self.EXPECTED)
        self.file("marks", ">two\nNn\n>one\nC\nNC\n")
        self.assertEqual(self.sequences("", ">one\nACG\n>two\nTT", "labels marks"),
                         ["A C G | C N C", "T T | N n"])
        self.assertHolds(self.refusal("", ">a\nAC\n>b\nTTT\n>c\nA", "labels marks"), "marks:", "6")
        self.assertIn("no file absent", self.refusal("", ">a\nAC", "labels absent"))

    def test_a_chain_is_counted_over_the_pairs_with_no_gap(self):
        self.file("d", "? u u ? v u\nv v u")
        self.assertEqual(self.values("read d; train counts; print a(u,u); print a(v,u)\n"
                                     "print start(v)"), [1, F(2, 3), 1])


class Advice(Inputs):
    def test_no_option_is_ignored(self):
        for content, options in ((">a\nAC", "by 1"), (">a\nAC", "column 1"), (">a\nAC", "lines"),
                                 (">a\nAC", "header"), ("T= 1\n1", "join"), ("a b", "join lines"),
                                 ("a b", "words by 1"), ("a/X", "tagged column 2"),
                                 ("a,b", "by 1 by 2"), ("a b", "csv fasta"),
                                 ("a,b", "join by 1"), ("a,b", "labels 2 unlabelled")):
            self.assertRegex(self.refusal("", content, options), "leave (it|one) out", options)
        self.assertEqual(self.sequences("", ">a\nAC\n>b\nG", "join"), ["A C G"])

    def test_each_option_that_is_advised_then_works(self):
        cases = [("", "d", "ab\nba\n", ""), (COIN, "d", "toss\nH\nT\n", ""),
                 (BITS, "d", "0 1 10 1", ""), ("", "d.csv", "up\ndown\ndown\n", ""),
                 ("", "d.csv", "id,w1,w2\nAnn,u,v\nBo,v,v\n", ""),
                 ("", "d.csv", "id,w1,w2\nAnn,u,v\nBo,v,v\n", "by id"),
                 (BITS, "d.csv", "id,w1,w2\n7,0,1\n8,1,1\n", ""), (COIN, "d", "a/D b/N", ""),
                 (COIN, "d", "sun rain", ""), ("", "d", "M= 2\nN= 1", ""),
                 (COIN, "d.csv", "n,sky\n1,sun\n2,sun\n3,fog\n", "column sky")]
        for before, name, content, options in cases:
            message = self.refusal(before, content, options, name)
            advice = re.findall("`([^`]+)`", message)
            self.assertTrue(advice, message)
            for words in advice:
                with self.subTest(content=content, advice=words):
                    first = words == "clear" or words.startswith("unknown")
                    if words.startswith("read "):
                        self.script(before + words)
                    elif words != "load":
                        self.script(f"{before}{words * first}\nread {name} {options} " +
                                    words * (not first))

    def test_packed_files_are_named(self):
        archive = io.BytesIO()
        with tarfile.open(fileobj=archive, mode="w") as tar:
            tar.addfile(tarfile.TarInfo("empty"))
        for content, name in ((lzma.compress(b"HT"), "xz"), (bz2.compress(b"HT"), "bzip2"),
                              (archive.getvalue(), "tar"),
                              (gzip.compress(archive.getvalue()), "tar")):
            self.assertRegex(self.refusal(COIN, content), f"d is .*{name}")
            self.assertIn(name, self.error("load d"))

    def test_a_bgzip_file_must_have_its_end(self):
        def block(text):
            body = zlib.compress(text)[2:-4]
            return (b"\x1f\x8b\x08\x04\0\0\0\0\0\xff\x06\0BC\x02\0" +
                    struct.pack("<H", len(body) + 25) + body +
                    struct.pack("<II", zlib.crc32(text), len(text)))
        self.assertEqual(self.sequences(COIN, block(b"HT") + block(b"T") + block(b"")), ["H T T"])
        self.assertIn("cut short", self.refusal(COIN, block(b"HT") + block(b"T")))

    def test_a_guess_gets_a_line_that_works(self):
        self.file("tosses.txt", "HH")
        for guess, line in (("viterbi THT", "observe THT; viterbi"), ("tour", "lesson tour"),
                            ("forward decimal H H", "observe H H; forward decimal"),
                            ("likelihood HH", "observe HH; print likelihood"),
                            ("decode tosses.txt", "read tosses.txt; decode"), ("quiz", "practice"),
                            ("states 3", "states 1 to 3"), ("casino", "load casino"),
                            ("THT", "observe THT"), ("baum-welch 2", "train 2"),
                            ("forward(THT)", "observe THT; forward"),
                            ("alpha[2, 3]", "print alpha(2,3)"), ("a 1 2", "print a(1,2)"),
                            ("likelihood all", "print total_likelihood"),
                            ("pi = [1, 0, 0]", "start [1, 0, 0]")):
            self.assertIn(f"`{line}`", self.error(guess, "coin"))
            self.script(line, "coin")

    def test_guesses_that_just_work(self):
        self.assertEqual(self.values("alpha(2,3); likelihood * 2; start 2; start(2)", "coin"),
                         [F(53, 432), F(239, 1296), 1])
        self.assertEqual(self.values("states 1; start 1; transition 1: 1; a(1,1)"), [1])
        for part, there, gone in (("transition", "a(i,j)", "b(i,k)"), ("data", "T H T", "a(i,j)"),
                                  ("emissions", "b(i,k)", "a(i,j)")):
            shown = self.output("show " + part, "coin")
            self.assertIn(there, shown)
            self.assertNotIn(gone, shown)


main()
