"""Replies as data, their wording in each language, and charts."""
