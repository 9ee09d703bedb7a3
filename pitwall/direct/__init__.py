"""Plain questions to tool calls, without a model."""
