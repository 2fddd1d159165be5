"""What a browser sees at the server's address: the home page, the demo and the extension."""

from facetlens_server.site.routes import blueprint

__all__ = ["blueprint"]
