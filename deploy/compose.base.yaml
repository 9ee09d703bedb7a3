# What compose.yaml and compose.replicas.yaml share. The health check is in the Dockerfile.
services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    # The same .env may serve a run outside Docker, where these differ.
    environment:
      PITWALL_HOME: /data
      PITWALL_HOST: 0.0.0.0
      PITWALL_PORT: "3000"
    restart: unless-stopped
    # PITWALL_DRAIN_SECONDS, and 15 more to close connections.
    stop_grace_period: 40s
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local
