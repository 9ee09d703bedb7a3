"""Charts, described as data and painted off the event loop."""
