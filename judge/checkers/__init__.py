"""Decides whether an output is right, and finds where it goes wrong. Runs no programs."""
