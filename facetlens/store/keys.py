"""API keys. Each owns one library; only a hash of its secret is stored."""

import hashlib
import secrets
import time
from dataclasses import dataclass

from sqlalchemy import bindparam, select

from facetlens.store.database import Database, NotFound
from facetlens.store.tables import keys

EXTENSION = "browser extension"
_OWNER = select(keys.c.id).where(keys.c.digest == bindparam("digest"), ~keys.c.revoked)


@dataclass(frozen=True, slots=True)
class Key:
    id: str
    name: str
    revoked: bool
    created: float


class Keys:
    def __init__(self, database: Database) -> None:
        self.database = database

    def create(self, name: str) -> tuple[str, str]:
        """A new key's id and secret. The extension's first key takes over what was imported for it."""
        with self.database.write("keys") as connection:
            waiting = select(keys.c.id).where(keys.c.name == name, keys.c.digest.is_(None), ~keys.c.revoked)
            key_id = connection.scalar(waiting) or self._insert(name)
            return key_id, self.rotate(key_id)

    def rotate(self, key_id: str) -> str:
        """A new secret for the same library. The old one stops working."""
        secret = "fl_" + secrets.token_urlsafe(32)
        self._update(key_id, digest=_digest(secret), revoked=False)
        return secret

    def revoke(self, key_id: str) -> None:
        self._update(key_id, revoked=True)

    def owner(self, secret: str) -> str | None:
        with self.database.read() as connection:
            owner: str | None = connection.scalar(_OWNER, {"digest": _digest(secret)})
        return owner

    def all(self) -> list[Key]:
        query = select(keys.c.id, keys.c.name, keys.c.revoked, keys.c.created).order_by(keys.c.created)
        with self.database.read() as connection:
            return [Key(*row) for row in connection.execute(query)]

    def get(self, key_id: str) -> Key:
        for key in self.all():
            if key.id == key_id:
                return key
        raise NotFound("No key has that id. `facetlens keys list` shows the ids.")

    def of_extension(self) -> str:
        """The id of the extension's newest key, reserved now if it has not asked for one yet."""
        with self.database.write("keys"):
            issued = [key.id for key in self.all() if key.name == EXTENSION and not key.revoked]
            return issued[-1] if issued else self._insert(EXTENSION)

    def _insert(self, name: str) -> str:
        key_id = secrets.token_hex(6)
        with self.database.write() as connection:
            connection.execute(keys.insert(), {"id": key_id, "name": name, "revoked": False, "created": time.time()})
        return key_id

    def _update(self, key_id: str, **values: object) -> None:
        with self.database.write() as connection:
            if not connection.execute(keys.update().where(keys.c.id == key_id), values).rowcount:
                self.get(key_id)


def _digest(secret: str) -> str:
    # A secret of 256 random bits needs no slow hash.
    return hashlib.sha256(secret.encode()).hexdigest()
