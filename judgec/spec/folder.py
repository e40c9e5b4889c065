"""Reading and writing a judge's folder."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from judgec.spec.bundle import MANIFEST_FILE, OPTIONAL_FILES, Bundle
from judgec.spec.errors import JudgecError
from judgec.spec.files import read_text, temporary_sibling
from judgec.spec.manifest import Criterion, Manifest, ProgramEntry, parse_manifest

_MAX_FILE_BYTES = 50_000_000


def slug(text: str, longest: int = 40) -> str:
    """A name that is safe as a file name, a JSON key and a library name."""
    return re.sub(r"[^a-z0-9]+", "_", text.lower()).strip("_")[:longest].rstrip("_")


def read_folder(folder: Path) -> Bundle:
    if not (folder / MANIFEST_FILE).is_file():
        raise JudgecError(f"{folder} is not a judge: it has no {MANIFEST_FILE}.", "Make one with `judgec compile`.")
    root = folder.resolve()

    def read(name: str) -> str:
        if not (folder / name).resolve().is_relative_to(root):
            raise JudgecError(f"{folder / name} is a link that leaves the judge's folder.", "Copy the file in instead.")
        if not (folder / name).is_file():
            raise JudgecError(f"{folder / name} is missing.", f"Restore it, or remove it from {MANIFEST_FILE}.")
        return read_text(folder / name, _MAX_FILE_BYTES)

    files = {MANIFEST_FILE: read(MANIFEST_FILE)}
    manifest = parse_manifest(files[MANIFEST_FILE], str(folder / MANIFEST_FILE))
    files |= {entry.file: read(entry.file) for entry in manifest.programs}
    files |= {name: read(name) for name in OPTIONAL_FILES if (folder / name).exists()}
    return Bundle.from_files(files, manifest)


def bundle_of_program(source: str, name: str) -> Bundle:
    """A judge of one program and one criterion."""
    name = slug(name) or "program"
    entry = ProgramEntry(f"programs/{name}.py", tells_apart="cannot_tell" in source or "not_applicable" in source)
    docstring = re.match(r'\s*"""\s*([^\n]*?)\s*(?:"""|\n)', source[:2000])
    criterion = Criterion(name, docstring[1] if docstring else name, "proxy", (entry,))
    return Bundle(Manifest(name, (criterion,)), {entry.file: source})


@contextmanager
def staging(files: dict[str, str], beside: Path) -> Iterator[Path]:
    """A new hidden folder with these files, ready to be renamed into place."""
    with temporary_sibling(beside) as staged:
        for name, text in files.items():
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            with (staged / name).open("wb") as stream:
                stream.write(text.encode("utf-8", "backslashreplace"))
                stream.flush()
                os.fsync(stream.fileno())
        yield staged


def check_replaceable(folder: Path) -> None:
    """Refuse a destination that holds anything but a judge, or that is a library entry."""
    if folder.is_file() or (folder.is_dir() and not (folder / MANIFEST_FILE).exists() and any(folder.iterdir())):
        raise JudgecError(f"{folder} exists and is not a judge.", "Name a new or empty folder.")
    if (folder / "entry.json").exists():
        raise JudgecError(f"{folder} is a library entry, and those never change.", "Name another folder.")


def write_folder(bundle: Bundle, folder: Path) -> None:
    """Write a judge, replacing the one that is there. Other files in the folder are kept."""
    check_replaceable(folder)
    folder = folder.resolve()
    outdated = _listed_files(folder) - set(bundle.files)
    with staging(bundle.files, folder) as staged:
        if not folder.exists():
            staged.rename(folder)
            return
        # The folder may be someone's working directory, so it stays and each file is renamed into it.
        # The manifest goes last: until then it lists only files that exist.
        for name in sorted(bundle.files, key=lambda name: name == MANIFEST_FILE):
            (folder / name).parent.mkdir(exist_ok=True)
            (staged / name).replace(folder / name)
        for name in outdated:
            (folder / name).unlink(missing_ok=True)


def _listed_files(folder: Path) -> set[str]:
    try:
        return set(read_folder(folder).files)
    except JudgecError:
        return set()
