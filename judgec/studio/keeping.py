"""What a studio keeps on disk beside its labels, so that no work is lost when it stops."""

import json
import shutil
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path

from judgec.spec.bundle import Bundle, sha256
from judgec.spec.errors import JudgecError
from judgec.spec.files import home, write_text
from judgec.spec.folder import read_folder, slug, write_folder

DESK_FORMAT = 1


class Drafts:
    """The judge after its latest change. Each start of the studio has a folder of its own, and spares the others."""

    def __init__(self, name: str, opened: Bundle) -> None:
        self._stem = home() / "drafts" / f"{slug(name) or 'judge'}-{opened.hash[:8]}"
        self._own: Path | None = None
        # What earlier starts left unsaved, by the name of its folder.
        self.earlier: dict[str, Bundle] = {}
        for folder in sorted(self._stem.parent.glob(f"{self._stem.name}*")):
            with suppress(JudgecError):
                if (draft := read_folder(folder)).hash != opened.hash:
                    self.earlier[folder.name] = draft

    @property
    def folder(self) -> Path:
        names = (Path(f"{self._stem}-{number}") if number > 1 else self._stem for number in count(1))
        return self._own or next(folder for folder in names if not folder.exists())

    def keep(self, bundle: Bundle) -> None:
        folder = self.folder
        write_folder(bundle, folder)
        self._own = folder

    def discard(self, name: str) -> None:
        del self.earlier[name]
        shutil.rmtree(self._stem.with_name(name))

    def forget(self, saved: Bundle) -> None:
        """The library now holds this judge."""
        for name in [name for name, draft in self.earlier.items() if draft.hash == saved.hash]:
            self.discard(name)
        if self._own:
            shutil.rmtree(self._own, ignore_errors=True)
            self._own = None


class Desk:
    """For one judge and file of labels: the rows that were skipped, and the edits that are not yet applied."""

    def __init__(self, labels: Path, opened: Bundle) -> None:
        self._path = home() / "desks" / f"{sha256(f'{labels.resolve()} {opened.hash}')[:16]}.json"
        self.skips: Counter[str] = Counter()
        self.edits: dict[str, str] = {}
        with suppress(FileNotFoundError, ValueError, LookupError):
            record = json.loads(self._path.read_bytes())
            self.skips, self.edits = Counter(record["skips"]), record["edits"]

    def skip(self, key: str) -> None:
        self.skips[key] += 1
        self._write()

    def set_edit(self, file: str, source: str | None) -> None:
        self.edits = {name: text for name, text in {**self.edits, file: source}.items() if text is not None}
        self._write()

    def _write(self) -> None:
        write_text(self._path, json.dumps({"format": DESK_FORMAT, "skips": self.skips, "edits": self.edits}))
