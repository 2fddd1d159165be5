"""Keys, libraries and jobs."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "keys",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text()),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("revoked", sa.Boolean(), nullable=False),
        sa.Column("created", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("digest"),
    )
    op.create_table(
        "analyses",
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["owner"], ["keys.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("owner", "digest"),
    )
    op.create_table(
        "entities",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("chosen_name", sa.Text()),
        sa.Column("kind", sa.Text()),
        sa.Column("guessed_kind", sa.Text()),
        sa.Column("url", sa.Text()),
        sa.Column("parent", sa.Text()),
        sa.Column("root", sa.Text(), nullable=False),
        sa.Column("review_count", sa.Integer(), nullable=False),
        sa.Column("characters", sa.BigInteger(), nullable=False),
        sa.Column("created", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["owner"], ["keys.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_entities_owner", "entities", ["owner"])
    op.create_index("ix_entities_root", "entities", ["root"])
    op.create_table(
        "jobs",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("progress", sa.Double(), nullable=False),
        sa.Column("chunks", sa.Integer(), nullable=False),
        sa.Column("chunks_done", sa.Integer(), nullable=False),
        sa.Column("lifetime", sa.Double(), nullable=False),
        sa.Column("expires", sa.Double()),
        sa.Column("subjects", sa.Text()),
        sa.Column("error", sa.Text()),
        sa.Column("result", sa.LargeBinary()),
        sa.ForeignKeyConstraint(["owner"], ["keys.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_jobs_expires", "jobs", ["expires"])
    op.create_index("ix_jobs_owner", "jobs", ["owner", "expires"])
    op.create_table(
        "shortlists",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("dimensions", sa.JSON(), nullable=False),
        sa.Column("created", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["owner"], ["keys.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_shortlists_owner", "shortlists", ["owner"])
    op.create_table(
        "reviews",
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("source", sa.Text()),
        sa.Column("opening", sa.Text(), nullable=False),
        sa.Column("heading", sa.Text()),
        sa.Column("data", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["entity"], ["entities.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("entity", "number"),
    )
    op.create_index("ix_reviews_digest", "reviews", ["digest"])
    op.create_index("ix_reviews_heading", "reviews", ["entity", "heading", "source"])
    op.create_index("ix_reviews_opening", "reviews", ["entity", "opening", "source"])
    op.create_index("ix_reviews_source", "reviews", ["entity", "source"])
    op.create_table(
        "shortlisted",
        sa.Column("shortlist", sa.Text(), nullable=False),
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("created", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["entity"], ["entities.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["shortlist"], ["shortlists.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("shortlist", "entity"),
    )
    op.create_index("ix_shortlisted_entity", "shortlisted", ["entity"])
    op.create_table(
        "steps",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("job", sa.Text(), nullable=False),
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("lane", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("created", sa.Double(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("expires", sa.Double()),
        sa.ForeignKeyConstraint(["job"], ["jobs.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_steps_job", "steps", ["job"])
    op.create_index("ix_steps_turn", "steps", ["state", "lane", "position", "created"])
    op.create_table(
        "orders",
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["step"], ["steps.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("step"),
    )
