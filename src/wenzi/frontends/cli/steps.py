"""What an installing command says when it is done."""

import sys


def tell(news: str, steps: list[str]) -> None:
    print(f"{news} Next:", *(f"{number}. {step}" for number, step in enumerate(steps, 1)), sep="\n", file=sys.stderr)
