"""Wenzi inside Rime. A Lua processor sends each key to an engine process, and draws the view that comes back."""
