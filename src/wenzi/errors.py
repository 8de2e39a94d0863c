"""The one exception that bad input raises."""


class WenziError(ValueError):
    """Bad input or a bad file. The message is one line that names the place, the cause and the cure."""
