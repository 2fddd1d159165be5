"""What every request can reach."""

from dataclasses import dataclass
from typing import cast

from flask import current_app

from facetlens.settings import Settings
from facetlens.store import Database
from facetlens_server.quotas import Quotas
from facetlens_worker.broker import Broker


@dataclass(frozen=True, slots=True)
class Context:
    settings: Settings
    database: Database
    broker: Broker
    quotas: Quotas


def context() -> Context:
    return cast(Context, current_app.extensions["facetlens"])
