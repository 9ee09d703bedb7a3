# Two replicas on PostgreSQL. From the repository's root, with the tokens and a POSTGRES_PASSWORD
# in .env:
#   docker compose --env-file .env -f deploy/compose.replicas.yaml up --build --detach
name: pitwall-replicas

x-password: &password ${POSTGRES_PASSWORD:?set it in .env, and pass --env-file .env}

x-replica: &replica
  extends: {file: compose.base.yaml, service: bot}
  depends_on:
    postgres: {condition: service_healthy}

x-environment: &environment
  PITWALL_DATABASE_URL: postgresql://pitwall@postgres/pitwall
  # Outside the URL, a password needs no escaping.
  PGPASSWORD: *password
  PITWALL_DISCORD_SHARD_COUNT: "2"

services:
  # Not `replicas: 2`, because each needs its own archive and its own shard.
  bot-0:
    <<: *replica
    environment:
      <<: *environment
      PITWALL_DISCORD_SHARD_IDS: "0"
    ports: ["127.0.0.1:3000:3000"]
    volumes: ["archive-0:/data"]

  bot-1:
    <<: *replica
    environment:
      <<: *environment
      PITWALL_DISCORD_SHARD_IDS: "1"
    ports: ["127.0.0.1:3001:3000"]
    volumes: ["archive-1:/data"]

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: pitwall
      POSTGRES_PASSWORD: *password
    volumes: ["store:/var/lib/postgresql/data"]
    restart: unless-stopped
    healthcheck:
      # Over TCP: while the image creates the database, a temporary server answers on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, pitwall]
      interval: 5s
      start_period: 60s

volumes:
  archive-0:
  archive-1:
  store:
