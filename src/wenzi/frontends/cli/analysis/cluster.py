"""`wenzi cluster`."""

from pathlib import Path
from typing import Annotated

import typer

from wenzi.core.errors import needing
from wenzi.core.limits import CLUSTERINGS
from wenzi.frontends.cli.analysis.shared import Least, Output, group, write_lines
from wenzi.frontends.cli.lm.options import Texts, text_of
from wenzi.frontends.cli.options import Encoding

app = group("Put words into classes, with a tree over those.", first_is_default=True)


@app.command()
def train(
    output: Output,
    text: Texts = None,
    clusters: Annotated[int, typer.Option("--clusters", "-c", help="How many classes.")] = 256,
    method: Annotated[str, typer.Option(help=f"One of: {', '.join(CLUSTERINGS)}.")] = "brown",
    least: Least = 1,
    encoding: Encoding = None,
) -> None:
    """Cluster the words of a spaced text, and write each with its path and its count."""
    from wenzi.text.outputs import check_output

    with needing("analysis"):
        from wenzi.analysis.clustering import cluster, write_paths
        from wenzi.analysis.clustering.paths import PATHS

        check_output(output, PATHS, text or [])
        write_paths(cluster(text_of(text, encoding), clusters, method, least), output)


@app.command()
def draw(
    paths: Annotated[Path, typer.Argument(help="Lines of bits, a word and a count.")],
    words: Annotated[int, typer.Option(min=1, help="How many to show of each class.")] = 8,
    depth: Annotated[int | None, typer.Option(min=1, help="Cut the tree after so many bits.")] = None,
    encoding: Encoding = None,
) -> None:
    """Draw the tree."""
    with needing("analysis"):
        from wenzi.analysis import clustering

    write_lines(clustering.draw(clustering.read_paths(paths, encoding), words, depth))
