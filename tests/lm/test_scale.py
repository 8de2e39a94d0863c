"""Training in parts gives the same bytes as plain training."""

from functools import partial

import numpy as np
import pytest
from distributed import Client, LocalCluster
from helpers import random_sentences, wenzi

from wenzi import WenziError
from wenzi.analysis.segmenting import Segmenter
from wenzi.core.parallel import on_cluster
from wenzi.lm import formats
from wenzi.lm.corpus import Text
from wenzi.lm.scale import tasks, training
from wenzi.lm.scale.runners import Cluster, Spilling
from wenzi.lm.training import Settings, train


def lines(seed, size):
    return [" ".join(words) for words in random_sentences(seed, size, 200)]


def assert_same(listing, text, settings, folder):
    for name, bits in [("model.arpa", 32), ("model.bin", 32), ("compact.bin", 5)]:
        formats.save(train(text, settings), folder / f"plain.{name}", bits)
        formats.save_listing(listing, folder / name, bits)
        assert (folder / name).read_bytes() == (folder / f"plain.{name}").read_bytes()


@pytest.mark.parametrize("smoothing", ["kneser-ney", "modified-kneser-ney"])
@pytest.mark.parametrize(("order", "size"), [(2, 300), (3, 1), (3, 25_000), (4, 300), (6, 2), (6, 300)])
@pytest.mark.parametrize("slots", [1, 20])
def test_parts_give_the_plain_model(tmp_path, monkeypatch, smoothing, order, size, slots):
    monkeypatch.setattr(training, "_CHUNK", 1000)
    monkeypatch.setattr(Spilling, "slots", slots)
    text, settings = Text.of([*lines(order, size), "", "<unk> w0"]), Settings(order=order, smoothing=smoothing)
    assert_same(training.estimate(Spilling(tmp_path), text, settings, 10**6), text, settings, tmp_path)


@pytest.mark.parametrize("closed", [False, True])
def test_parts_keep_to_a_vocabulary(tmp_path, monkeypatch, closed):
    monkeypatch.setattr(training, "_CHUNK", 1000)
    monkeypatch.setattr(Spilling, "slots", 5)
    text, settings = Text.of(lines(0, 500)), Settings(words=["unseen", *(f"w{n}" for n in range(30))], closed=closed)
    assert_same(training.estimate(Spilling(tmp_path), text, settings, 10**6), text, settings, tmp_path)


def test_a_cluster_gives_the_plain_model_though_a_worker_is_killed(tmp_path):
    text, settings = Text.of(lines(0, 3000)), Settings()
    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "threads_per_worker": 1,
        "local_directory": str(tmp_path),
    }
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:

        class Unlucky(Cluster):
            killed = False

            def run(self, results, task, *arguments):
                if task is tasks.smooth and not self.killed:
                    held = client.has_what()
                    victim = max(held, key=lambda address: len(held[address]))
                    [nanny] = [each for each in cluster.workers.values() if each.worker_address == victim]
                    nanny.process.process._process.kill()
                    self.killed = True
                return super().run(results, task, *arguments)

        runner = Unlucky(client)
        assert_same(training.estimate(runner, text, settings, 10**6), text, settings, tmp_path)
        assert runner.killed

        (tmp_path / "text").write_text("\n".join(text.lines))
        done = wenzi("lm", "train", tmp_path / "text", "--scheduler", cluster.scheduler_address, "-o", tmp_path / "cli")
        assert (done.returncode, (tmp_path / "cli").read_bytes()) == (0, (tmp_path / "model.bin").read_bytes())

        segmenter = Segmenter.of_words(["天", "地", "天地", "\n"], np.ones(4))
        cut = segmenter.number("天地天\n" * 100_000, partial(on_cluster, client))
        assert cut.tolist() == [2, 0, 3] * 100_000


def test_the_command_leaves_only_the_model(tmp_path):
    for name, options in [("plain", []), ("capped", ["--memory", "1G"])]:
        wenzi("lm", "train", "--characters", "-o", tmp_path / name, *options, stdin="天地\r地人".encode())
    assert sorted(path.name for path in tmp_path.iterdir()) == ["capped", "plain"]
    assert (tmp_path / "capped").read_bytes() == (tmp_path / "plain").read_bytes()


def test_what_cannot_be_done_in_parts_is_refused(tmp_path):
    for settings, memory, message in [(Settings(smoothing="katz"), 1e9, "Kneser-Ney"), (Settings(), 1e8, "at least")]:
        with pytest.raises(WenziError, match=message):
            training.train_in_parts(Text.of(["a"]), settings, tmp_path / "model", 32, memory, None)
    with pytest.raises(WenziError, match="one word occurs 9 times"):
        training.estimate(Spilling(tmp_path), Text.of(["a " * 9]), Settings(), 5)
