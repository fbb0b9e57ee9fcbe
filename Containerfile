# The server and the game, with nothing else. Run `scripts/package server` first: see docs/hosting.md.
FROM scratch
COPY gen/server/dobbar-server /
COPY LICENSE public/licences/libraries.txt /licences/
# This makes the folder, so that the server's user owns it.
COPY --chown=2048:2048 LICENSE /data/
USER 2048:2048
WORKDIR /data
VOLUME /data
EXPOSE 80 443 2048
ENTRYPOINT ["/dobbar-server"]
