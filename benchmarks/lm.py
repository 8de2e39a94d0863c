"""Training and scoring beside KenLM, in the same run. Prints Markdown tables. Needs Linux or macOS.

    python benchmarks/lm.py --kenlm FOLDER --test TEST.txt TRAIN.txt...

FOLDER holds lmplz, build_binary and query. Texts are spaced UTF-8. Scoring uses
a trigram of the last training text.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from measure import row, run, table

WENZI = [sys.executable, "-m", "wenzi", "lm"]
OUTPUTS = ("wenzi.arpa", "wenzi.bin")


def count_words(path):
    with path.open("rb") as file:
        return sum(len(line.split()) for line in file)


def cells(cost):
    return f"{cost.seconds:.1f} s, {cost.megabytes / 1000:.2f} GB"


def training(tools, texts, orders, work):
    """KenLM runs with its default memory and with 2 GB, and the faster of the two is compared."""
    headings = ["`lmplz`", "`-S 2G`", "Wenzi to ARPA", "faster", "`build_binary`", "Wenzi to binary", "faster"]
    table("Words", "order", *headings)
    for text in texts:
        words = count_words(text)
        for order in orders:
            command = [tools / "lmplz", "-o", str(order), "-T", work, "--text", text, "--arpa", work / "kenlm.arpa"]
            lmplz = [run(command), run([*command, "-S", "2G"])]
            built = run([tools / "build_binary", work / "kenlm.arpa", work / "kenlm.bin"])
            arpa, binary = (run([*WENZI, "train", text, "--order", str(order), "-o", work / name]) for name in OUTPUTS)
            seconds = min(lmplz).seconds
            to_arpa = [*map(cells, [*lmplz, arpa]), f"{seconds / arpa.seconds:.1f}×"]
            to_binary = [*map(cells, [built, binary]), f"{(seconds + built.seconds) / binary.seconds:.1f}×"]
            row(f"{words / 1e6:.0f} million", order, *to_arpa, *to_binary)


def scoring(tools, test, work):
    run([tools / "build_binary", "-q", "8", "-b", "8", "-a", "255", "trie", work / "kenlm.arpa", work / "kenlm.small"])
    run([*WENZI, "convert", work / "wenzi.bin", "--bits", "8", "-o", work / "wenzi.small"])
    words = count_words(test)
    table("Scoring a file", "model, MB", "million words a second")
    for name, command, model in [
        ("`query`, probing", [tools / "query", "-v", "sentence"], "kenlm.bin"),
        ("`query`, 8-bit trie with compressed pointers", [tools / "query", "-v", "sentence"], "kenlm.small"),
        ("`wenzi lm score`", [*WENZI, "score"], "wenzi.bin"),
        ("`wenzi lm score`, `--bits 8`", [*WENZI, "score"], "wenzi.small"),
    ]:
        times = []
        for _ in range(3):
            with test.open("rb") as stdin:
                times.append(run([*command, work / model], stdin=stdin).seconds)
        row(name, f"{(work / model).stat().st_size / 1e6:.0f}", f"{words / sorted(times)[1] / 1e6:.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("texts", nargs="+", type=Path)
    parser.add_argument("--test", type=Path, required=True)
    parser.add_argument("--kenlm", type=Path, required=True)
    parser.add_argument("--orders", type=int, nargs="+", default=[5, 3], help="the last is used for scoring")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        for order in options.orders:  # so that nothing is compiled while it is timed
            for name in OUTPUTS:
                run([*WENZI, "train", "--order", str(order), "-o", work / name], ["a b c d e"])
        run([*WENZI, "score", work / "wenzi.bin"], ["a"])
        training(options.kenlm, options.texts, options.orders, work)
        scoring(options.kenlm, options.test, work)


if __name__ == "__main__":
    main()
