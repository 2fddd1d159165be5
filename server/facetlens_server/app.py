"""The Flask application."""

from flask import Flask

from facetlens.settings import Settings
from facetlens.store import Database

# Importing a module of routes adds them to the blueprint.
from facetlens_server import guards, health, jobs, keys, library, metrics, openapi, problems, shortlists  # noqa: F401
from facetlens_server.context import Context
from facetlens_server.quotas import Quotas
from facetlens_server.routing import api
from facetlens_server.site import blueprint as site
from facetlens_worker.broker import Broker


def create_app(settings: Settings, database: Database, broker: Broker) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.extensions["facetlens"] = Context(settings, database, broker, Quotas(settings))
    app.url_map.merge_slashes = False
    app.before_request(metrics.start_clock)
    app.before_request(guards.refuse_web_pages)
    app.after_request(metrics.stop_clock)
    app.after_request(guards.add_headers)
    app.register_error_handler(Exception, problems.respond)
    app.register_blueprint(api)
    app.register_blueprint(site)
    app.add_url_rule("/metrics", view_func=metrics.show_metrics)
    return app
