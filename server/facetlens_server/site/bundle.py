"""The extension that belongs to this copy of the server."""

import io
import zipfile
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

# Found from this file and not by import, as an editable install keeps a stale copy in site-packages.
EXTENSION = _PACKAGE / "extension" if (_PACKAGE / "extension").is_dir() else _PACKAGE.parents[1] / "extension"


def zipped() -> io.BytesIO:
    """The extension with its manifest at the top of the archive, where browsers look for it."""
    buffer = io.BytesIO()
    # Some installers date files 1970, which is before the zip format's time.
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(EXTENSION.rglob("*")):
            name = path.relative_to(EXTENSION)
            if path.is_file() and not any(part.startswith(".") for part in name.parts):
                archive.write(path, name)
    buffer.seek(0)
    return buffer
