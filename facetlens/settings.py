"""How a server or worker is set up. Each field is read from FACETLENS_<NAME>."""

import ipaddress
import os
from pathlib import Path
from typing import Any, Literal

from platformdirs import user_data_path
from pydantic import Field, PositiveFloat, PositiveInt, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from facetlens.errors import InputError


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="FACETLENS_", env_ignore_empty=True, frozen=True)

    home: Path = user_data_path("facetlens", appauthor=False)
    database_url: str | None = Field(None, pattern=r"^(sqlite:///.|postgres(ql)?(\+psycopg)?://)", repr=False)
    redis_url: str | None = Field(None, pattern=r"^rediss?://", repr=False)
    model: Path | None = None
    threads: PositiveInt = min(os.cpu_count() or 1, 4)

    host: str = "127.0.0.1"
    port: int = Field(8737, ge=0, le=65535)
    public_names: str = ""
    """The host names by which others reach the server, separated by commas."""
    metrics_port: int | None = Field(None, ge=1, le=65535)
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    job_hours: PositiveFloat = 24
    lease_seconds: PositiveFloat = 10

    # For each key of a public server.
    requests_per_minute: PositiveInt = 1200
    unfinished_jobs: PositiveInt = 50
    stored_jobs: PositiveInt = 20_000
    library_megabytes: PositiveFloat = 200

    @property
    def database(self) -> str | Path:
        return self.database_url or self.home.expanduser() / "library.db"

    @property
    def public(self) -> bool:
        """Whether other machines can reach the server, directly or through a proxy."""
        try:
            loopback = ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            loopback = self.host == "localhost"
        return bool(self.public_names) or not loopback


def load_settings(**options: Any) -> Settings:
    """The environment's settings, under the command-line options that were given."""
    try:
        return Settings(**{name: value for name, value in options.items() if value is not None})
    except ValidationError as error:
        faults = (f"FACETLENS_{str(fault['loc'][0]).upper()}: {fault['msg']}." for fault in error.errors())
        raise InputError(" ".join(faults)) from None
