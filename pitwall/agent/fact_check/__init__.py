"""Check a model's draft against the tool results, with no second model."""
