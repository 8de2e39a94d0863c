"""The typing model P(keys | sounds), for any language that is spelled on a keyboard."""
