FROM python:3.13-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/totentanz \
 && /opt/totentanz/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home --home-dir /data totentanz \
 && install -d -o totentanz -g totentanz -m 700 /data
COPY --from=build /opt/totentanz /opt/totentanz
ENV PATH=/opt/totentanz/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    DATABASE_URL=sqlite+aiosqlite:////data/totentanz.sqlite3
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["totentanz"]
