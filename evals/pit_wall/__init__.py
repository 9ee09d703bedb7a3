"""The agent as `adk web` and the evals load it, with its evalsets."""
