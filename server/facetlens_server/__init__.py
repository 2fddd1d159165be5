"""The HTTP API, home page and demo. Loads no model."""
