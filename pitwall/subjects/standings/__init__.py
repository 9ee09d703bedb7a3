"""The drivers' and the constructors' tables."""
