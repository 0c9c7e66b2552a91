"""Writing a file whole or not at all."""

import os
import shutil
import tempfile
from pathlib import Path


def replace(path: Path, content: bytes) -> None:
    if path.exists() and not path.is_file():
        # A pipe or a device is written to, and never replaced.
        path.write_bytes(content)
        return
    target = path.resolve()
    if target.exists():
        # Renaming asks only for the folder's permission, so the file's own is checked here.
        target.open("ab").close()
    # The draft is in a folder of its own, since a temporary file's mode would hide a page from the web server.
    with tempfile.TemporaryDirectory(prefix=".standings-", dir=target.parent) as folder:
        draft = Path(folder, target.name)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
