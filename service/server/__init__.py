"""Serving under gunicorn."""
