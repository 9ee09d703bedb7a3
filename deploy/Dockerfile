# From the repository's root: docker build -f deploy/Dockerfile -t pitwall .

FROM python:3.11-slim AS build
# ".[openai]" adds the client for OpenAI-compatible model servers.
ARG PACKAGE=.
WORKDIR /src
COPY constraints.txt LICENSE pyproject.toml README.md ./
COPY bot bot
COPY pitwall pitwall
RUN python -m venv /opt/pitwall \
    && /opt/pitwall/bin/pip install --no-cache-dir --constraint constraints.txt "$PACKAGE" \
    && /opt/pitwall/bin/pip uninstall --yes pip setuptools

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group --no-log-init --create-home --home-dir /data pitwall
COPY --from=build /opt/pitwall /opt/pitwall
ENV PATH=/opt/pitwall/bin:$PATH \
    PITWALL_HOME=/data \
    PITWALL_HOST=0.0.0.0 \
    PITWALL_PORT=3000
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=15s --timeout=5s --start-period=90s \
    CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['PITWALL_PORT'])); c.request('GET', '/readyz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["pitwall"]
CMD ["run"]
