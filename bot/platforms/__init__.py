"""One folder for each chat platform."""
