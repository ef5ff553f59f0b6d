"""Reads the YAML files that users type, and says where they are wrong."""
