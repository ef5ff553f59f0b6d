"""Tools for those who write problems."""
