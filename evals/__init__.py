"""Evals of the agent, and of the whole product on fan questions."""
