"""The local SQLite copy of Jolpica's data, and keeping it fresh."""
