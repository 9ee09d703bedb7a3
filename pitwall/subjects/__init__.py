"""What the bot can answer: one folder a subject, each listed in `registry.toml`."""
