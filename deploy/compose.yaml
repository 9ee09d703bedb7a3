# One process, with SQLite. From the repository's root, with the tokens in .env:
#   docker compose -f deploy/compose.yaml up --build --detach
name: pitwall

services:
  bot:
    extends: {file: compose.base.yaml, service: bot}
    ports: ["127.0.0.1:3000:3000"]
    volumes: ["data:/data"]

volumes:
  data:
