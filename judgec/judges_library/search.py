"""Finding a judge: a folder, a program, or a name in the project's, the user's or the bundled library."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from judgec.judges_library.store import ENTRY_FILE, Entry, Store
from judgec.judging.judge import Judge
from judgec.runtime.sandbox import DEFAULT_LIMITS, Limits
from judgec.spec.bundle import MANIFEST_FILE, Bundle
from judgec.spec.errors import JudgecError, warn
from judgec.spec.files import home, read_text
from judgec.spec.folder import bundle_of_program, read_folder
from judgec.spec.versions import KIT_VERSION, kit_in_effect

PROJECT_FOLDER = "judgec-library"
BUNDLED = Store("bundled", Path(__file__).with_name("bundled"))

_HASH = re.compile("[0-9a-f]{12,64}")

JudgeRef = str | os.PathLike[str]


class Found(NamedTuple):
    bundle: Bundle
    name: str
    # The folder or the single program that it was read from.
    path: Path


def project_store() -> Store:
    """The nearest judgec-library folder at or above the working one; else where a new one would go."""
    here = Path.cwd()
    nearest = next((folder for folder in (here, *here.parents) if (folder / PROJECT_FOLDER).is_dir()), here)
    return Store("project", nearest / PROJECT_FOLDER)


def user_store() -> Store:
    return Store("user", home() / "library")


def stores() -> list[Store]:
    """In the order they are searched."""
    return [project_store(), user_store(), BUNDLED]


def add(bundle: Bundle, name: str, *, project: bool = False) -> Entry:
    """Add a version. Its number is above that name's in every library, so no pinned version changes meaning."""
    taken = [entry.version for store in stores() for entry in store.versions(name)]
    return (project_store() if project else user_store()).add(bundle, name, after=max(taken, default=0))


def find_entry(label: str) -> Entry:
    name, at, version = label.partition("@")
    known = [store.versions(name) for store in stores()]
    for entries in known:
        for entry in reversed(entries):
            if not at or version in ("latest", str(entry.version)):
                return entry
    if labels := [entry.label for entries in known for entry in entries]:
        raise JudgecError(f"There is no {label}.", f"The versions are {', '.join(labels)}.")
    if _HASH.fullmatch(label):
        for entry in (entry for store in stores() for entry in store.entries()):
            with suppress(JudgecError):
                if entry.read().hash.startswith(label):
                    return entry
    names = sorted({entry.name for store in stores() for entry in store.entries()})
    raise JudgecError(
        f"{label} is not a judge folder, a .py program or a name in the library.",
        f"Check the path, or use one of: {', '.join(names)}.",
    )


def find(reference: JudgeRef) -> Found:
    path = Path(reference)
    if (path / ENTRY_FILE).is_file() and path.resolve().name.isdigit():
        entry = Entry(path.resolve().parent.name, int(path.resolve().name), "named", path)
        return Found(entry.read(), entry.label, path)
    if path.suffix == ".py" and path.is_file():
        bundle = bundle_of_program(read_text(path), path.stem)
        return Found(bundle, bundle.manifest.name, path)
    is_in_library = any(store.versions(str(reference)) for store in stores())
    if (path / MANIFEST_FILE).exists() or (path.is_dir() and not is_in_library):
        bundle = read_folder(path)
        return Found(bundle, bundle.manifest.name, path)
    if path.is_file() and not is_in_library:
        raise JudgecError(f"{path} is not a judge.", f"If it is a rubric, run `judgec compile {path} -o DIR` first.")
    entry = find_entry(os.fspath(reference))
    return Found(entry.read(), entry.label, entry.folder)


def load(judge: JudgeRef, *, workers: int = 1, limits: Limits = DEFAULT_LIMITS, run_code: bool = False) -> Judge:
    """Load a judge folder, one `.py` program, or a library name with an optional `@version`."""
    bundle, name, _ = find(judge)
    loaded = Judge(bundle, workers=workers, limits=limits, name=name, run_code=run_code)
    if bundle.manifest.kit != kit_in_effect(bundle.manifest.kit):
        from judgec.judging.examples import failed_examples

        failures = failed_examples(bundle, loaded.sandbox)
        outcome = f"{len(failures)} of its programs now fail their examples" if failures else "its examples still pass"
        warn(f"{name} was made with kit {bundle.manifest.kit}, and this is kit {KIT_VERSION}; {outcome}.")
    if bundle.weights_are_stale:
        warn(f"The weights of {name} are stale: its programs or the kit changed after fitting. Run `judgec fit`.")
    return loaded
