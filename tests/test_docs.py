import doctest
from itertools import takewhile
from pathlib import Path

import pytest
from typer.main import get_command

from wenzi.frontends.cli import app

ROOT = Path(__file__).parents[1]
PAGES = [page for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if ">>>" in page.read_text("utf-8")]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page):
    text = page.read_text("utf-8").replace("```", "\n")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0))
    assert result.attempted and not result.failed


def test_each_method_names_real_commands_and_modules():
    rows = [line.split("|") for line in (ROOT / "docs/methods.md").read_text("utf-8").splitlines() if "`wenzi " in line]
    for _, _, commands, modules, _ in rows:
        assert all((ROOT / "src/wenzi" / module).exists() for module in modules.split("`")[1::2]), modules
        for words in map(str.split, commands.split("`")[1::2]):
            command = get_command(app)
            for name in takewhile(str.isalpha, words[1:]):
                command = command.commands[name]
            command = next(iter(getattr(command, "commands", {}).values()), command)
            assert {word for word in words if word[0] == "-"} <= {o for each in command.params for o in each.opts}, (
                words
            )
