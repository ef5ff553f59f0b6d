"""Judging on several machines: a coordinator sends jobs through Celery, and workers run them."""
