FROM python:3.12-slim AS build
WORKDIR /source
COPY pyproject.toml README.md ./
COPY extension extension
COPY facetlens facetlens
COPY server server
COPY worker worker
RUN python -m venv /opt/facetlens && /opt/facetlens/bin/pip install --no-cache-dir ".[postgres]"

FROM python:3.12-slim
RUN useradd --uid 10001 --create-home facetlens && install -d -o facetlens -m 700 /data
COPY --from=build /opt/facetlens /opt/facetlens
ENV PATH=/opt/facetlens/bin:$PATH FACETLENS_HOME=/data FACETLENS_HOST=0.0.0.0
USER 10001
VOLUME /data
EXPOSE 8737
HEALTHCHECK --interval=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8737/api/v1/health', timeout=8)"]
CMD ["facetlens", "serve"]
