"""The tools: one module a subject, with its function, result and card."""
