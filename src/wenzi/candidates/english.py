"""The Chinese for an English word that was typed."""

from wenzi.pipeline.candidates import Extra, Query
from wenzi.text.glossary import translations


def extras(query: Query) -> list[Extra]:
    """Keys that also spell sounds are taken for English only if the search has left them as they are."""
    meanings = translations(query.keys.replace("'", ""))
    if meanings and (query.keys in query.words or not query.channel.is_spelled(query.keys)):
        return list(map(Extra, meanings))
    return []
