"""One library on disk: ROOT/NAME/VERSION/ holds a judge's files and entry.json, which records their hash."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from judgec.spec.bundle import Bundle
from judgec.spec.errors import JudgecError
from judgec.spec.files import read_text, write_text
from judgec.spec.folder import read_folder, staging

ENTRY_FORMAT = 1
ENTRY_FILE = "entry.json"

_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
_VERSION = re.compile(r"[1-9][0-9]{0,8}")


class Entry(NamedTuple):
    name: str
    version: int
    library: str
    folder: Path

    @property
    def label(self) -> str:
        return f"{self.name}@{self.version}"

    def read(self) -> Bundle:
        """The judge, verified against the hash that was recorded when it was added."""
        remedy = f"Restore {self.folder} from version control, or add the judge again as a new version."
        try:
            record = json.loads(read_text(self.folder / ENTRY_FILE))
            if record["format"] > ENTRY_FORMAT:
                raise JudgecError(f"It has format {record['format']}, from a newer judgec.")
            bundle = read_folder(self.folder)
            recorded = record["sha256"]
        except JudgecError as error:
            raise JudgecError(f"{self.label} cannot be used. {error.message}", remedy) from None
        except (ValueError, KeyError, TypeError, RecursionError):
            raise JudgecError(f"{self.label} cannot be used: its {ENTRY_FILE} is damaged.", remedy) from None
        if bundle.hash != recorded:
            raise JudgecError(f"{self.label} has changed since it was added to the {self.library} library.", remedy)
        return bundle


def is_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


class Store(NamedTuple):
    """`kind` is "project", "user" or "bundled"."""

    kind: str
    root: Path

    def versions(self, name: str) -> list[Entry]:
        """Oldest first."""
        folder = self.root / name
        if not is_name(name) or not folder.is_dir():
            return []
        numbers = sorted(int(child.name) for child in folder.iterdir() if _VERSION.fullmatch(child.name))
        return [Entry(name, number, self.kind, folder / str(number)) for number in numbers]

    def entries(self) -> list[Entry]:
        names = sorted(child.name for child in self.root.iterdir()) if self.root.is_dir() else []
        return [entry for name in names for entry in self.versions(name)]

    def add(self, bundle: Bundle, name: str, *, after: int = 0) -> Entry:
        """Store a judge as the next version above `after`, unless the latest already has this content."""
        if not is_name(name):
            raise JudgecError(f"{name!r} cannot be a library name.", "Use lower-case letters, digits, - and _.")
        if not (self.root / ".gitattributes").exists():
            write_text(self.root / ".gitattributes", "* text eol=lf\n")
        record = json.dumps({"format": ENTRY_FORMAT, "sha256": bundle.hash}, indent=2) + "\n"
        with staging(bundle.files | {ENTRY_FILE: record}, self.root / name / "new") as staged:
            while True:
                latest = self.versions(name)[-1:]
                if latest and _holds(latest[0], bundle):
                    return latest[0]
                version = max([after, *(entry.version for entry in latest)]) + 1
                entry = Entry(name, version, self.kind, self.root / name / str(version))
                try:
                    # A rename is atomic and never replaces a folder with content, so writers need no lock.
                    staged.rename(entry.folder)
                except OSError:
                    if not entry.folder.exists():
                        raise
                else:
                    return entry


def _holds(entry: Entry, bundle: Bundle) -> bool:
    try:
        return entry.read().hash == bundle.hash
    except JudgecError:
        return False
