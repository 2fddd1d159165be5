import mimetypes

from flask import Blueprint, Response, abort, render_template, request, send_file, send_from_directory, url_for

from facetlens_server.site import bundle
from facetlens_server.site.demo import Demo, demos

blueprint = Blueprint("site", __name__, template_folder="templates", static_folder="static", static_url_path="/site")

# The registry of many a Windows machine calls .js plain text, and browsers refuse such a module.
mimetypes.add_type("text/javascript", ".js")


@blueprint.after_request
def restrict(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"
    return response


@blueprint.app_template_global()
def page_url(topic: str, slug: str, page: int = 1) -> str:
    return url_for("site.listing", topic=topic, slug=slug, page=page if page > 1 else None)


@blueprint.get("/")
def home() -> str:
    return render_template("home.html", demos=demos())


@blueprint.get("/demo/<topic>/<slug>")
def listing(topic: str, slug: str) -> str:
    demo = _demo(topic)
    shown = demo.listings.get(slug) or abort(404)
    page = request.args.get("page", 1, type=int)
    if page not in shown.pages:
        abort(404)
    return render_template("listing.html", topic=topic, demo=demo, slug=slug, listing=shown, page=page)


@blueprint.get("/demo/compare")
def compare() -> str:
    return render_template("compare.html")


@blueprint.get("/demo/<topic>")
def sample(topic: str) -> str:
    """The comparison page, told which pages to read and shortlist first."""
    demo = _demo(topic)
    urls = [page_url(topic, slug, page) for slug, listing in demo.listings.items() for page in listing.pages]
    return render_template("compare.html", sample={"name": demo.title, "urls": urls, "dimensions": demo.dimensions})


@blueprint.get("/extension/<path:name>")
def extension(name: str) -> Response:
    return send_from_directory(bundle.EXTENSION, name)


@blueprint.get("/facetlens-extension.zip")
def extension_zip() -> Response:
    return send_file(bundle.zipped(), as_attachment=True, download_name="facetlens-extension.zip")


def _demo(topic: str) -> Demo:
    return demos().get(topic) or abort(404)
