"""Campaigns, bindings, documents, the journal, the outbox and macros."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, LargeBinary, String, text

revision = "0001"
down_revision = None


def _key(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _required(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, nullable=False)


def upgrade() -> None:
    op.create_table(
        "campaign",
        _key("id", BigInteger),
        _required("guild", BigInteger),
        _required("seq", Integer),
        Column("due", BigInteger),
        sqlite_with_rowid=False,
    )
    op.create_index("campaign_guild", "campaign", ["guild"])
    op.create_index("campaign_due", "campaign", ["due"])
    op.create_table(
        "binding",
        _key("channel", BigInteger),
        _required("campaign", BigInteger),
        sqlite_with_rowid=False,
    )
    op.create_index("binding_campaign", "binding", ["campaign"])
    op.create_table(
        "document",
        _key("campaign", BigInteger),
        _key("key", String),
        _required("body", LargeBinary),
    )
    op.create_table(
        "journal",
        _key("campaign", BigInteger),
        _key("seq", Integer),
        _required("user", BigInteger),
        _required("at", BigInteger),
        _required("seed", BigInteger),
        Column("interaction", BigInteger),
        Column("press", BigInteger),
        _required("rolled", Boolean),
        _required("public", Boolean),
        _required("barrier", Boolean),
        _required("undone", Boolean),
        Column("channel", BigInteger),
        Column("message", BigInteger),
        _required("characters", LargeBinary),
        _required("action", LargeBinary),
        _required("events", LargeBinary),
    )
    op.create_index("journal_user", "journal", ["campaign", "user", "seq"])
    for column in ("interaction", "press"):
        is_set = text(f"{column} IS NOT NULL")
        op.create_index(
            f"journal_{column}",
            "journal",
            [column],
            unique=True,
            sqlite_where=is_set,
            postgresql_where=is_set,
        )
    op.create_table(
        "concern",
        _key("campaign", BigInteger),
        _key("character", String),
        _key("seq", Integer),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "image",
        _key("campaign", BigInteger),
        _key("seq", Integer),
        _required("documents", LargeBinary),
    )
    op.create_table(
        "outbox",
        _key("campaign", BigInteger),
        _key("seq", Integer),
        _key("index", Integer),
        _required("channel", BigInteger),
        _required("body", LargeBinary),
        Column("failure", String),
    )
    op.create_table(
        "macro", _key("user", BigInteger), _key("name", String), _required("text", String)
    )
