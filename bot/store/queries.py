"""Everything that the store reads. Each query is built once, and given its values apart."""

from functools import cache
from typing import Any, NamedTuple

from msgspec import json
from sqlalchemy import ColumnElement, bindparam, null
from sqlmodel import and_, col, func, or_, select

from bot.store.records import LogEntry
from bot.store.schema import (
    TABLES,
    BindingRow,
    CampaignRow,
    ConcernRow,
    DocumentRow,
    ImageRow,
    LibraryRow,
    LogRow,
    MacroRow,
    MessageRow,
    PictureRow,
    PlayerRow,
    PostRow,
    RestorerRow,
    decode_images,
    moment_of,
)
from rules.core.model import FORMAT


def _given(column: Any) -> ColumnElement[bool]:
    """It equals the value passed under its name."""
    return col(column) == bindparam(column.key)


def _among(column: Any) -> ColumnElement[bool]:
    """For `Database.read_for`, which needs the same column to come first."""
    return col(column).in_(bindparam("ids", expanding=True))


# The sum keeps the planner off the format's index, under which nearly every campaign is found.
_current = col(CampaignRow.format) + 0 == FORMAT
_id, _due = col(CampaignRow.id), col(CampaignRow.due)

# Two ranges, since the index can't answer "not equal".
OTHER_FORMATS = select(CampaignRow).where(
    or_(CampaignRow.format < FORMAT, CampaignRow.format > FORMAT)
)
# One statement, so that the sequence and the documents are of the same instant.
SNAPSHOT = (
    select(_id, CampaignRow.guild, CampaignRow.seq, CampaignRow.format)
    .add_columns(col(CampaignRow.mark), col(CampaignRow.owner))
    .add_columns(col(DocumentRow.key), col(DocumentRow.body))
    .outerjoin(DocumentRow, _id == DocumentRow.campaign)
    .where(_among(_id))
)
LIBRARY = select(LibraryRow.key, LibraryRow.body).where(_given(LibraryRow.campaign))
PICTURE = select(PictureRow.body).where(_given(PictureRow.campaign), _given(PictureRow.digest))
PICTURES = select(PictureRow.digest, PictureRow.user, func.length(PictureRow.body)).where(
    _given(PictureRow.campaign)
)
CAMPAIGNS_OF = (
    select(CampaignRow.guild, _id).where(_among(CampaignRow.guild), _current).order_by(_id)
)
CAMPAIGNS_PLAYED = (
    select(_id)
    .join(PlayerRow, _id == PlayerRow.campaign)
    .where(_given(PlayerRow.user), _current, CampaignRow.guild != 0)
    .order_by(_id)
)
CAMPAIGNS_OWNED = select(_id).where(_given(CampaignRow.owner), _current).order_by(_id)
DUE = select(_id, CampaignRow.guild).where(_due <= bindparam("now"), _current).order_by(_due)
NEXT_DUE = select(func.min(_due)).where(_due.is_not(None), _current)

CAMPAIGN_AT = select(BindingRow.channel, BindingRow.campaign).where(_among(BindingRow.channel))
CHANNELS_OF = select(BindingRow.channel).where(_given(BindingRow.campaign)).order_by("channel")
MACROS = (
    select(MacroRow.user, MacroRow.name, MacroRow.text)
    .where(_among(MacroRow.user))
    .order_by(MacroRow.name)
)
MARK = select(LogRow.mark).where(_given(LogRow.campaign), _given(LogRow.seq))
LOG_BYTES = select(func.sum(func.length(LogRow.events))).where(_given(LogRow.campaign))
RESTORER = select(RestorerRow.user).where(
    _given(RestorerRow.channel), RestorerRow.until > bindparam("now")
)
LAPSED_RESTORERS = select(RestorerRow.channel).where(RestorerRow.until <= bindparam("now"))
MESSAGE = select(MessageRow.channel, MessageRow.message).where(
    _given(MessageRow.campaign), _given(MessageRow.key)
)

_posts = (
    select(PostRow, CampaignRow.guild, CampaignRow.format)
    # An outer join makes the planner start from the outbox, which is nearly empty.
    .outerjoin(CampaignRow, _id == PostRow.campaign)
    .order_by(col(PostRow.campaign), col(PostRow.seq), col(PostRow.index))
)
POSTS_OF = _posts.where(_given(PostRow.campaign))
WAITING_POSTS = _posts.where(col(PostRow.failure).is_(None))

_LOGGED = [name for name in LogRow.model_fields if name != "campaign"]


_log = TABLES["log"].c  # the table's own columns, whose rows SQLModel passes straight on
OUTLINE = (
    select(_log.seq, _log.at.op("/")(1_000_000), _log.action, _log.events)
    .where(_given(_log.campaign), _log.seq > bindparam("after"), _log.seq < bindparam("before"))
    .where(~_log.undone)
    .order_by(_log.seq.desc())
    .limit(bindparam("limit"))
)
PUBLIC_OUTLINE = OUTLINE.where(_log.public)


class Wanted(NamedTuple):
    """Which of a log's entries to read: see `Store.entries`."""

    after: int
    before: int
    limit: int
    character: str | None
    user: int | None
    public_only: bool
    images: bool
    changes_only: bool
    or_fewer: bool

    def admits(self, entry: LogEntry) -> bool:
        """What the query asks of each row, for an entry that is in memory."""
        return (
            self.after < entry.seq < self.before
            and (self.character is None or self.character in entry.characters)
            and (self.user is None or self.user == entry.user)
            and (entry.public or not self.public_only)
            and (bool(entry.before) or not self.changes_only)
        )

    @property
    def query(self) -> Any:
        by = self.character is not None, self.user is not None
        return _entries(*by, self.public_only, self.images, self.changes_only)


@cache
def _entries(
    by_character: bool, by_user: bool, public_only: bool, images: bool, changes_only: bool
) -> Any:
    """A page of the log, newest first, read along the index that fits the filter."""
    index: Any = ConcernRow if by_character else ImageRow if changes_only else LogRow
    # Columns rather than LogRows, which take several times as long to make.
    columns: list[Any] = [getattr(LogRow, name) for name in _LOGGED]
    columns.append(ImageRow.documents if images or changes_only else null())
    query = select(*columns).select_from(index)
    if by_character:
        query = query.join(LogRow, _same_entry(ConcernRow)).where(_given(ConcernRow.character))
    if changes_only:
        query = query.join(ImageRow if by_character else LogRow, _same_entry(ImageRow))
    elif images:
        query = query.outerjoin(ImageRow, _same_entry(ImageRow))
    if by_user:
        query = query.where(_given(LogRow.user))
    if public_only:
        query = query.where(LogRow.public)
    between = index.seq > bindparam("after"), index.seq < bindparam("before")
    query = query.where(_given(index.campaign), *between)
    return query.order_by(index.seq.desc()).limit(bindparam("limit"))


def _same_entry(row: type[ConcernRow | ImageRow]) -> ColumnElement[bool]:
    return and_(row.campaign == LogRow.campaign, row.seq == LogRow.seq)


def entry_from(row: Any) -> LogEntry:
    fields = dict(zip((*_LOGGED, "before"), row, strict=True))
    fields["at"] = moment_of(fields["at"])
    fields["characters"] = tuple(json.decode(fields["characters"]))
    fields["reads"] = fields["reads"] and tuple(json.decode(fields["reads"]))
    changed, images = fields.pop("changed"), fields["before"]
    fields["before"] = decode_images(images) if images else None if changed else {}
    return LogEntry(**fields)
