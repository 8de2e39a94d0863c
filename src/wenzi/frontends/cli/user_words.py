"""`wenzi dict`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wenzi.core.errors import WenziError
from wenzi.core.limits import LANGUAGES, WORD_LISTS, check_choice
from wenzi.frontends.cli.options import Encoding

if TYPE_CHECKING:
    from wenzi.user.store import Store

_MOST_FAULTS = 1000  # No more are printed.

app = typer.Typer(no_args_is_help=True, help="Your own words. WENZI_USER_DIR moves them.", rich_markup_mode=None)


@app.command("add")
def add_word(
    text: Annotated[str, typer.Argument(help="A word, a name, an address or any other line of text.")],
    keys: Annotated[str, typer.Argument(help="Its pinyin or kana, or any code. By default, its usual reading.")] = "",
    place: Annotated[int | None, typer.Option(min=1, max=99, help="Its place among the candidates for a code.")] = None,
    lang: Annotated[str, typer.Option(help=f"{', '.join(LANGUAGES)}. By default, ja if there are kana.")] = "",
    conjugation: Annotated[str, typer.Option(help="For a Japanese verb or adjective: 五段, 一段 or 形容詞.")] = "",
) -> None:
    """Add one word under its reading, or a phrase under a code."""
    from wenzi.frontends.own_words import add

    word = add(_store(), text, keys, lang, place or 0, conjugation)
    print(f"wenzi: added under {word.reading}", file=sys.stderr)


@app.command("import")
def import_words(
    files: Annotated[
        list[Path],
        typer.Argument(help="TSV or CSV, or lists of Rime, fcitx5, Sogou, QQ, Mozc, MS-IME, ATOK, Gboard or SKK."),
    ],
    lang: Annotated[
        str, typer.Option(help=f"{', '.join(LANGUAGES)}, for words with no reading, codes and legacy encodings.")
    ] = "",
    encoding: Encoding = None,
    form: Annotated[str, typer.Option("--format", help=f"{', '.join(WORD_LISTS)}. Else by the contents.")] = "",
) -> None:
    """Add the words of some lists. Bad rows are reported, and all others are added."""
    from wenzi.frontends.own_words import reader_for
    from wenzi.user.importing import Importer

    if form:
        check_choice("format", form, WORD_LISTS)
    importer = Importer(reader_for(lang or "zh"), lang, encoding, form)
    importer.read(files)
    store = _store()
    store.read()  # This sets a damaged file aside.
    store.add(importer.words, importer.learned)

    summary = f"imported {_counted(len(importer.words), 'word')}"
    if importer.learned:
        picks = sum(len(contents.pins) for contents in importer.learned)
        summary += f", {_counted(picks, 'pick')} and a history"
    if repeats := len(importer.words) - len({(word.text, word.reading) for word in importer.words}):
        summary += f", with {_counted(repeats, 'repeat')} among them"
    if importer.faults:
        summary += f", and left out {_counted(len(importer.faults), 'bad row')}"
    if len(importer.faults) > _MOST_FAULTS:
        summary += f", of which the first {_MOST_FAULTS:,} are named"
    for message in [*importer.faults[:_MOST_FAULTS], *importer.notes, summary]:
        print(f"wenzi: {message}", file=sys.stderr)
    raise typer.Exit(1 if importer.faults else 0)


@app.command("export")
def export_words(
    file: Annotated[Path | None, typer.Argument(help="Where to write them. Else standard output.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Another way to name the file.")
    ] = None,
    form: Annotated[str, typer.Option("--format", help=f"{', '.join(WORD_LISTS)}. Else by the file's name.")] = "",
) -> None:
    """Write your words in a form that `import` reads. TSV and CSV hold all else that was learned too."""
    from wenzi.text.files import STDIN
    from wenzi.text.outputs import check_output, write_blocks
    from wenzi.user.exporting import EXPORT, export, form_of, holds_learned, suits

    path = file or output or STDIN
    if path.suffix == ".scel" or (form and form not in WORD_LISTS):
        raise WenziError(f"cannot write {form or path.suffix}; choose from {', '.join(WORD_LISTS)}")
    store, form = _store(), form or form_of(path)
    contents = store.read()
    words, has_learned = contents.words, holds_learned(form) and (contents.pins or contents.history)
    if store.was_damaged:
        raise WenziError(f"{store.path}: was damaged, so nothing is exported; import your last export again")
    if path != STDIN:
        check_output(path, EXPORT, [store.path])
        if not has_learned and not any(suits(word, form) for word in words):
            raise WenziError(f"{store.path}: holds no word to export as {form}, so {path} is not written")
    if others := sum(not suits(word, form) for word in words):
        print(
            f"wenzi: leaving out {_counted(others, 'word')} that this format cannot hold; TSV holds all",
            file=sys.stderr,
        )
    text = export(words, form, path.name.partition(".")[0].strip("-") or "wenzi", contents)
    if path == STDIN:
        sys.stdout.write(text)
    else:
        write_blocks(path, [text.encode()], private=True)


@app.command("list")
def list_words(
    part: Annotated[str, typer.Argument(help="List only those whose text, reading or code holds this.")] = "",
    picks: Annotated[bool, typer.Option("--picks", help="List keys and what was last picked for them.")] = False,
) -> None:
    """Show your words: text, reading or code, imported weight and number of picks."""
    from wenzi.user.editing import matching
    from wenzi.user.exporting import export

    contents = _store().read()
    if picks:
        rows = (f"{pin.keys}\t{pin.text}\n" for pin in contents.pins if part in pin.keys or part in pin.text)
        sys.stdout.writelines(dict.fromkeys(rows))
    else:
        sys.stdout.write(export(matching(contents.words, part), "tsv"))


@app.command("forget")
def forget_words(
    words: Annotated[list[str] | None, typer.Argument(help="As `list` shows them.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every word, pick and habit, and the history.")] = False,
) -> None:
    """Remove words, with the picks that hold them and their traces in the history."""
    from wenzi.user.editing import forget

    if bool(words) == everything or "" in (words or []):
        raise WenziError("name the words to forget, or else give --all")
    store = _store()
    if everything:
        store.forget_all()
    elif unknown := forget(store, words or []):
        raise WenziError(f"not among your words: {', '.join(unknown)}; see `wenzi dict list`")


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def _store() -> Store:
    from wenzi.user.store import Store, user_folder

    return Store(user_folder())
