"""Jolpica's API and dump."""
