"""Input methods for Linux desktops. They speak IBus's D-Bus protocol, and so need no GObject bindings."""

BUS_NAME = "org.freedesktop.IBus.Wenzi"
