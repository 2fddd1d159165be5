"""Celery tasks that run jobs through the library."""
