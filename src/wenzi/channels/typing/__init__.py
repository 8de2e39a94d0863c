"""The typing model P(keys | sounds), for any language that is spelled on a keyboard.

When a channel is made, `variants` lists the ways in which each sound may be typed, `styles` says how likely each way
is, and `table` packs both into arrays. At every key, `links` finds the known spellings in the line, and `arcs` turns
the likely ones into arcs. `channel` ties these together, and `fitting` learns a person's styles from their typing.
"""
