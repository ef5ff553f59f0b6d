"""Grades a class: from the files that were handed in to marks."""
