"""Logs as JSON lines on standard error, free of keys, review text and page addresses."""

import datetime
import json
import logging
import traceback

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "data"}


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.datetime.fromtimestamp(record.created, datetime.UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            # What a library fills into its messages may come from a request.
            "event": record.getMessage() if record.name.startswith("facetlens") else str(record.msg).strip(),
            **{name: value for name, value in vars(record).items() if name not in _STANDARD},
        }
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's message may quote a review; its type and place cannot.
            frames = traceback.extract_tb(error.__traceback__)
            line |= {"error": type(error).__name__, "stack": [f"{f.filename}:{f.lineno} {f.name}" for f in frames]}
        return json.dumps(line, default=str)


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    for name in ("facetlens", "facetlens_server", "facetlens_worker"):
        logging.getLogger(name).setLevel(level.upper())
