"""Finished games written out whole, and checked by anyone, offline."""
