"""`wenzi dict`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wenzi.errors import WenziError
from wenzi.limits import WORD_LISTS, check_language

if TYPE_CHECKING:
    from wenzi.user.store import Store

_MOST_FAULTS = 1000  # that are printed

app = typer.Typer(no_args_is_help=True, help="Your own words. WENZI_USER_DIR moves them.", rich_markup_mode=None)


@app.command("import")
def import_words(
    files: Annotated[list[Path], typer.Argument(help="TSV, CSV, Rime, fcitx5, Sogou .scel, Mozc or MS-IME.")],
    lang: Annotated[str, typer.Option(help="zh or ja, for words with no reading and for legacy encodings.")] = "",
) -> None:
    """Add the words of some lists. Bad rows are reported, and all others are added."""
    from wenzi import bundle
    from wenzi.lexicon.dictionary import Dictionary
    from wenzi.user.importing import read_words
    from wenzi.user.readings import Reader

    model, lexicon, *_ = bundle.open_model(None, check_language(lang or "zh"))
    reader = Reader(Dictionary(lexicon, model))
    lists = [read_words(path, reader, lang) for path in files]
    words, faults = [word for each in lists for word in each.words], [fault for each in lists for fault in each.faults]
    store = _store()
    store.read()  # sets a damaged file aside
    store.add(words)
    for fault in faults[:_MOST_FAULTS]:
        print(f"wenzi: {fault}", file=sys.stderr)
    left = f", and left out {len(faults):,} bad row{'s' * (len(faults) > 1)}" * bool(faults)
    print(f"wenzi: imported {len(words):,} word{'s' * (len(words) != 1)}{left}", file=sys.stderr)
    raise typer.Exit(int(bool(faults)))


@app.command("export")
def export_words(
    file: Annotated[Path | None, typer.Argument(help="Where to write them. Else standard output.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Another way to name the file.")
    ] = None,
    form: Annotated[str, typer.Option("--format", help=f"{', '.join(WORD_LISTS)}. Else by the file's name.")] = "",
) -> None:
    """Write all your words, in a form that `import` reads."""
    from wenzi.text.files import STDIN
    from wenzi.text.outputs import write_blocks
    from wenzi.user.exporting import export, form_of, suits

    path = file or output or STDIN
    if path.suffix == ".scel" or (form and form not in WORD_LISTS):
        raise WenziError(f"cannot write {form or path.suffix}; choose from {', '.join(WORD_LISTS)}")
    words, form = _store().read().words, form or form_of(path)
    if others := sum(not suits(word, form) for word in words):
        print(f"wenzi: leaving out {others:,} words of the other language", file=sys.stderr)
    text = export(words, form, path.name.partition(".")[0].strip("-") or "wenzi")
    if path == STDIN:
        sys.stdout.write(text)
    else:
        write_blocks(path, [text.encode()])


@app.command("list")
def list_words(
    part: Annotated[str, typer.Argument(help="List only those whose text or pinyin holds this.")] = "",
    picks: Annotated[bool, typer.Option("--picks", help="List keys and what was last picked for them.")] = False,
) -> None:
    """Show your words: text, pinyin, imported weight and number of picks."""
    from wenzi.user.exporting import export

    contents = _store().read()
    if picks:
        sys.stdout.writelines(
            f"{pin.keys}\t{pin.text}\n" for pin in contents.pins if part in pin.keys or part in pin.text
        )
    else:
        letters = part.replace(" ", "").replace("'", "")
        chosen = (word for word in contents.words if part in word.text or letters in word.reading.replace(" ", ""))
        sys.stdout.write(export(chosen, "tsv"))


@app.command("forget")
def forget_words(
    words: Annotated[list[str] | None, typer.Argument(help="As `list` shows them.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every word, pick and habit.")] = False,
) -> None:
    """Remove words, and the picks that hold them."""
    from wenzi.text.script import Script

    if bool(words) == everything or "" in (words or []):
        raise WenziError("name the words to forget, or else give --all")
    store = _store()
    if everything and store.path.exists():
        store.forget(None)
    simplified = Script("taiwan").read  # words are kept so, and picks as they were shown

    def forget(word: str) -> bool:
        return store.path.exists() and any(
            [store.forget(word), simplified(word) != word and store.forget(simplified(word))]
        )

    unknown = [word for word in words or [] if not forget(word)]
    if unknown:
        raise WenziError(f"not among your words: {', '.join(unknown)}; see `wenzi dict list`")


def _store() -> "Store":
    from wenzi.user.store import Store, user_folder

    return Store(user_folder())
