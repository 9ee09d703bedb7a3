"""Run by alembic, on the connection that `migrate` hands it."""

from alembic import context

if __name__ == "env_py":
    context.configure(connection=context.config.attributes["connection"])
    context.run_migrations()
