FROM python:3.12-slim AS build
WORKDIR /source
COPY requirements.txt requirements-postgres.txt ./
RUN python -m venv /opt/croupier \
    && /opt/croupier/bin/pip install --no-cache-dir -r requirements.txt -r requirements-postgres.txt
COPY . .
RUN /opt/croupier/bin/pip install --no-cache-dir --no-deps .

FROM python:3.12-slim
RUN useradd --uid 10001 --no-create-home croupier && install -d -o croupier /data
COPY --from=build /opt/croupier /opt/croupier
# The default database goes under XDG_DATA_HOME, and so into the volume.
ENV PATH=/opt/croupier/bin:$PATH XDG_DATA_HOME=/data HEALTH_PORT=8080 PYTHONUNBUFFERED=1
# There is no home for matplotlib's list of fonts.
ENV MPLCONFIGDIR=/tmp/matplotlib
USER croupier
WORKDIR /data
VOLUME /data
HEALTHCHECK --start-period=60s CMD python -c \
    "import os, urllib.request as u; u.urlopen('http://127.0.0.1:%s/healthz' % os.environ['HEALTH_PORT'], timeout=10)"
ENTRYPOINT ["croupier"]
