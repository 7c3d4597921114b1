# A hub, which gets players through their routers: docker compose -f docker/hub.yaml up -d
name: stockade-hub

services:
  hub:
    image: localhost/stockade-server
    pull_policy: never
    build:
      context: ..
      dockerfile: docker/Dockerfile
    restart: unless-stopped
    command: [hub, --port=7770, "--http=127.0.0.1:7781"]
    # A hub must see each sender's true address and port, which a published port can hide.
    network_mode: host
    healthcheck:
      test: [CMD, /usr/bin/stockade-server, servers, "127.0.0.1:7770"]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges"]
    logging:
      driver: json-file
      options: {max-size: 10m}
