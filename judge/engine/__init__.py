"""Builds and runs programs against a problem. It emits events and never prints."""
