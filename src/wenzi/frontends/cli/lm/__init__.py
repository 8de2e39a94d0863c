"""`wenzi lm`."""

import typer

from wenzi.frontends.cli.lm import make, query, study

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Train and query n-gram language models.")
for command in (make.train, make.prune, make.mix, make.adapt, make.convert):
    app.command()(command)
for query_command in (query.score, query.perplexity, query.predict, query.generate, study.compare, study.estimate):
    app.command()(query_command)
app.command("filter")(study.filter_lines)
