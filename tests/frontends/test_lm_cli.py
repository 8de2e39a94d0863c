import json
import subprocess
import sys

import pytest
from helpers import random_sentences, wenzi

TEXT = b"a b c\na b\nb c a\nc\n"


def test_train_convert_and_query(tmp_path):
    arpa, binary = tmp_path / "m.arpa.gz", tmp_path / "m.bin"
    assert wenzi("lm", "train", "-o", arpa, stdin=TEXT).stderr == [
        f"wenzi: {arpa} holds 6 1-grams, 9 2-grams, 8 3-grams"
    ]
    assert wenzi("lm", "convert", arpa, "-o", binary, "--bits", 8).returncode == 0
    scores = wenzi("lm", "score", binary, stdin=b"a b c\n\na z").stdout.split()
    assert list(map(float, scores)) == pytest.approx([-1.2621742, -0.8750613, -2.625184], abs=1e-5)  # KenLM's
    found = json.loads(wenzi("lm", "perplexity", binary, "--json", stdin=b"a b c\n").stdout)
    assert found["perplexity"] == pytest.approx(10 ** (1.2621742 / 4), rel=1e-5)
    assert wenzi("lm", "predict", binary, "a", "-n", 1).stdout.startswith("b\t")
    generated = wenzi("lm", "generate", binary, "a", "-n", 3, "--seed", 1).stdout.splitlines()
    assert [line[0] for line in generated] == ["a"] * 3


def test_scoring_answers_each_line_before_the_next_and_stops_at_bad_text(tmp_path):
    wenzi("lm", "train", "-o", tmp_path / "model", stdin=TEXT)
    command = [sys.executable, "-m", "wenzi", "lm", "score", tmp_path / "model"]
    with subprocess.Popen(
        command, **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE), bufsize=0
    ) as process:
        for line, score in [(b"a b c\n", b"-1.2621"), ("a 天\n".encode(), b"-2.6251")]:
            process.stdin.write(line)
            assert process.stdout.readline().startswith(score)
        process.stdin.write(b"\xff\n")
        assert process.wait() == 1
        assert b"standard input, line 3" in process.stderr.read()


def test_mix_prune_adapt_and_filter(tmp_path):
    (tmp_path / "text").write_bytes(TEXT)
    wenzi("lm", "train", tmp_path / "text", "-o", tmp_path / "a")
    wenzi("lm", "train", "-o", tmp_path / "b", "--smoothing", "katz", stdin=b"x y\n")
    mixed = wenzi("lm", "mix", tmp_path / "a", tmp_path / "b", "--held-out", tmp_path / "text", "-o", tmp_path / "c")
    assert "1.0000,0.0000" in mixed.stderr[0] and "8 1-grams" in mixed.stderr[1]
    assert "0 2-grams" in wenzi("lm", "prune", tmp_path / "c", "--size", 8, "-o", tmp_path / "d").stderr[0]
    assert "7 1-grams" in wenzi("lm", "adapt", tmp_path / "a", "-o", tmp_path / "e", stdin=b"a z\n").stderr[1]
    assert wenzi("lm", "filter", "--seed", tmp_path / "text", "--keep", 0.3, stdin=b"x y\na b\ny x\n").stdout == "a b\n"


def test_compare(tmp_path):
    for name, seed in [("train", 0), ("test", 1)]:
        (tmp_path / name).write_text("\n".join(map(" ".join, random_sentences(seed, 1000, 200))))
    done = wenzi(
        "lm", "compare", tmp_path / "train", "--test", tmp_path / "test", "--json", "--plot", tmp_path / "p.svg"
    )
    found = json.loads(done.stdout)["perplexities"]
    assert len(found) == 12 and found["maximum-likelihood"][-1] is None
    assert found["modified-kneser-ney"][-1] < min(found["modified-kneser-ney"][0], found["add-one"][-1])
    assert "modified-kneser-ney" in (tmp_path / "p.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "stdin", "message"),
    [
        ([], b"\n \n", "standard input: holds no sentence"),
        ([], "天\n".encode() * 400_000 + "地".encode("gb18030"), "line 400001: not text in UTF-8"),
        (["--bits", 8], TEXT, "ARPA is text"),
        (["--cutoffs", "x"], TEXT, "--cutoffs cannot be"),
    ],
    ids=range(4),
)
def test_bad_input_gets_one_line_and_no_model(tmp_path, options, stdin, message):
    done = wenzi("lm", "train", "-o", tmp_path / "m.arpa", *options, stdin=stdin)
    assert (done.returncode, len(done.stderr), list(tmp_path.iterdir())) == (1, 1, [])
    assert message in done.stderr[0]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX resource limits")
@pytest.mark.parametrize("name", ["m.arpa", "m.arpa.gz", "m.bin"])
def test_a_failed_write_keeps_the_old_model(tmp_path, name):
    import resource

    from wenzi import lm

    model, path = lm.train(map(" ".join, random_sentences(0, 3000, 300))), tmp_path / name
    lm.save(model, path)
    before, limits = path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        with pytest.raises(OSError) as raised:
            lm.save(model, path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (raised.value.filename, list(tmp_path.iterdir()), path.read_bytes()) == (path, [path], before)


def test_the_output_spares_the_text_and_links(tmp_path):
    text, link = tmp_path / "text", tmp_path / "link"
    text.write_bytes(TEXT)
    assert "would be lost" in wenzi("lm", "train", text, "-o", text).stderr[0]
    link.symlink_to(tmp_path / "model")
    wenzi("lm", "train", text, "-o", link)
    assert (text.read_bytes(), link.is_symlink(), (tmp_path / "model").exists()) == (TEXT, True, True)


def test_european_bytes_are_never_taken_for_chinese(tmp_path):
    wenzi("lm", "train", "-o", tmp_path / "m.arpa", stdin=b"it\x92s a day\nwe don\x92t know\n" * 20)
    assert "we don’t know" in (tmp_path / "m.arpa").read_text("utf-8")
    mixed = "le café\n".encode() * 99 + b"caf\xe9\n"
    assert "line 100: not text in UTF-8" in wenzi("lm", "train", "-o", tmp_path / "m", stdin=mixed).stderr[0]


def test_a_named_wide_encoding_needs_no_byte_order_mark(tmp_path):
    text = "上 下\n".encode("utf-16-le") * 300_000
    done = wenzi("lm", "train", "--encoding", "utf-16-le", "-o", tmp_path / "m", stdin=text)
    assert "holds 5 1-grams" in done.stderr[0]
