"""What the front ends for IBus and for Rime share."""
