"""The studio's pages and forms."""

import functools
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from flask import Flask, abort, redirect, request, send_from_directory
from flask.typing import ResponseReturnValue

from judgec.auditing.report import CHECKS
from judgec.judges_library.search import BUNDLED, stores
from judgec.judges_library.store import is_name
from judgec.llm import Model
from judgec.reports.figures import METRIC_NAMES
from judgec.reports.html.card_page import card_context
from judgec.reports.html.conversation import conversation_of
from judgec.reports.html.page import STATIC, environment, visible
from judgec.reports.html.sources import highlighted, short_name, sources_of
from judgec.spec.errors import JudgecError
from judgec.spec.folder import slug
from judgec.studio.editing import Editor, Trial, tidy
from judgec.studio.guard import guard
from judgec.studio.label_file import PASS_FAIL, Scale
from judgec.studio.session import Session

_HERE = Path(__file__).parent
_MOST_FORM_BYTES = 2_000_000
_SHOWN_CHARS = 100_000

View = Callable[..., ResponseReturnValue]


class Choice(NamedTuple):
    """A button of the labelling page, with the keys that press it."""

    title: str
    value: str | int
    shortcuts: tuple[str, ...]


def create_app(session: Session, model: Model | None = None) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=_MOST_FORM_BYTES, MAX_FORM_MEMORY_SIZE=_MOST_FORM_BYTES)
    pages = _Pages(session, Editor(session, model), guard(app))
    routes: dict[str, View] = {
        "GET /": pages.labelling,
        "POST /label": pages.label,
        "POST /skip": pages.skip,
        "POST /undo": pages.undo,
        "GET /agreement": pages.agreement,
        "POST /refit": pages.refit,
        "POST /restore": pages.restore,
        "POST /draft": pages.draft,
        "POST /save": pages.save,
        "GET /programs/": pages.first_program,
        "GET /programs/<name>": pages.program,
        "POST /programs/<name>": pages.edit,
    }
    for route, view in routes.items():
        method, rule = route.split()
        app.add_url_rule(rule, view_func=pages.in_turn(view), methods=[method])

    @app.get("/static/<name>")
    def static_file(name: str) -> ResponseReturnValue:
        return send_from_directory(STATIC if name.startswith("report.") else _HERE / "static", name, max_age=60)

    return app


class _Pages:
    def __init__(self, session: Session, editor: Editor, token: str) -> None:
        self._session, self._editor, self._token = session, editor, token
        self._lock = threading.Lock()
        # What the next page says first, and its tone.
        self._notice: tuple[str, str] | None = None

    def in_turn(self, view: View) -> View:
        """One request at a time touches the session. A failure that the user can mend becomes a page."""

        @functools.wraps(view)
        def wrapped(**arguments: Any) -> ResponseReturnValue:
            with self._lock:
                try:
                    return view(**arguments)
                except (JudgecError, OSError) as error:
                    self._notice = (str(error), "error")
                    return self._render("failure.html"), 409

        return wrapped

    def labelling(self) -> str:
        """Blind: the page holds no verdict, id or system, and does not say how the row was drawn."""
        session = self._session
        key = request.args["row"] if request.args.get("row") in session.pool.rows else session.next_key()
        row = session.pool.rows[key] if key else None
        cases = row.cases()[:: -1 if _is_swapped(key) else 1] if row and key else ()
        return self._render(
            "label.html",
            key=key,
            row=row,
            texts=[case.response for case in cases],
            conversations=[conversation_of(case, _SHOWN_CHARS) for case in cases],
            shortened=lambda text: visible(text, _SHOWN_CHARS),
            choices=_choices(session.pool.scale, key) if key else [],
            done=sum(each in session.pool.rows for each in session.file.labels),
            last=next(reversed(session.file.labels), None),
        )

    def label(self) -> ResponseReturnValue:
        key = self._posted_row()
        choices = {choice.title: choice.value for choice in _choices(self._session.pool.scale, key)}
        if request.form["choice"] not in choices:
            abort(400, "That is not one of the choices.")
        self._session.label(key, choices[request.form["choice"]])
        return redirect("/", 303)

    def skip(self) -> ResponseReturnValue:
        self._session.desk.skip(self._posted_row())
        return redirect("/", 303)

    def undo(self) -> ResponseReturnValue:
        key = self._posted_row()
        self._session.file.remove(key)
        return redirect(f"/?row={key}", 303)

    def agreement(self) -> str:
        """Every step is measured on today's held-out labels, so that the steps can be compared."""
        session, ratings = self._session, self._session.ratings
        name = session.name.partition("@")[0]
        return self._render(
            "agreement.html",
            steps=[
                (at, step, session.agreement(step.bundle, session.pool.held_out))
                for at, step in enumerate(session.steps)
            ],
            for_fitting=sum(key in ratings for key in session.fitting_keys),
            held_out=sum(key in ratings for key in session.pool.held_out),
            opened=sources_of(session.steps[0].bundle),
            sources=sources_of(session.bundle),
            library_name=request.args.get("shadow") or (name if is_name(name) else slug(name)),
            would_shadow="shadow" in request.args,
            in_project="project" in request.args,
            **card_context(session.steps[0].bundle),
        )

    def refit(self) -> ResponseReturnValue:
        return self._attempt(self._session.refit)

    def restore(self) -> ResponseReturnValue:
        steps = {str(at): step for at, step in enumerate(self._session.steps)}
        step = steps.get(request.form["step"]) or abort(400, "There is no such step.")
        title = step.title if step.title.startswith("Back to") else f"Back to “{step.title}”"
        return self._attempt(lambda: self._session.take(step._replace(title=title)))

    def draft(self) -> ResponseReturnValue:
        name, session = request.form["name"], self._session
        if name not in session.drafts.earlier:
            abort(400, "There is no such draft.")
        act = session.resume if request.form["action"] == "resume" else session.drafts.discard
        return self._attempt(lambda: act(name))

    def save(self) -> ResponseReturnValue:
        name = request.form["name"].strip()
        is_bundled = [store for store in stores() if store.versions(name)] == [BUNDLED]
        if is_bundled and request.form.get("shadow") != name:
            return redirect(f"/agreement?shadow={name}{'&project' * ('project' in request.form)}#save", 303)

        def add() -> None:
            label = self._session.save(name, project="project" in request.form)
            self._notice = (f"Saved as {label}. Use it with `judgec run {label} DATA`.", "good")

        return self._attempt(add)

    def first_program(self) -> ResponseReturnValue:
        return redirect(f"/programs/{short_name(self._session.bundle.manifest.programs[0].file)}", 303)

    def program(self, name: str) -> ResponseReturnValue:
        file = f"programs/{name}"
        if file not in self._session.bundle.sources:
            return self.first_program()
        if edit := self._session.desk.edits.get(file):
            return self._program_page(file, edit, self._editor.trial(file, edit))
        return self._program_page(file, self._session.bundle.sources[file], None)

    def edit(self, name: str) -> ResponseReturnValue:
        """Whatever fails, the page comes back with the user's text."""
        file, source, action = f"programs/{name}", tidy(request.form["source"]), request.form["action"]
        if file not in self._session.bundle.sources:
            raise JudgecError(f"The judge no longer has {name}.", "Go back to copy your text.")
        desk = self._session.desk
        try:
            if action in ("apply", "discard"):
                if action == "apply":
                    self._editor.apply(file, source)
                    self._notice = ("Applied. Refit, and save a version, under Agreement.", "good")
                desk.set_edit(file, None)
                return redirect(f"/programs/{name}", 303)
            if action == "rewrite":
                source = self._editor.rewrite(file, source, request.form.get("wish", "").strip())
        except (JudgecError, OSError) as error:
            self._notice = (str(error), "warning")
        desk.set_edit(file, None if source == tidy(self._session.bundle.sources[file]) else source)
        return self._program_page(file, source, self._editor.trial(file, source))

    def _program_page(self, file: str, text: str, trial: Trial | None) -> str:
        bundle = self._session.bundle
        return self._render(
            "program.html",
            file=file,
            text=text,
            lines=highlighted(text),
            trial=trial,
            findings=trial.findings if trial else self._editor.findings(bundle, file),
            checks=CHECKS,
            sources=sources_of(bundle),
            model=self._editor.model,
            wish=request.form.get("wish", ""),
        )

    def _posted_row(self) -> str:
        if request.form["row"] not in self._session.pool.rows:
            abort(400, "There is no such row.")
        return request.form["row"]

    def _attempt(self, change: Callable[[], None]) -> ResponseReturnValue:
        try:
            change()
        except JudgecError as error:
            self._notice = (str(error), "warning")
        return redirect("/agreement", 303)

    def _render(self, template: str, **context: Any) -> str:
        shared = {"session": self._session, "token": self._token, "metric_names": METRIC_NAMES}
        notice, self._notice = self._notice, None
        return environment(_HERE / "templates").get_template(template).render(shared, notice=notice, **context)


def _is_swapped(key: str) -> bool:
    """Half of the pairs are shown the other way round, so that a habit of choosing one side favours no system."""
    return int(key[-1], 16) % 2 == 1


def _choices(scale: Scale | None, key: str) -> list[Choice]:
    if scale is None:
        left, right = "ba" if _is_swapped(key) else "ab"
        return [
            Choice("Left", left, ("ArrowLeft", "a")),
            Choice("Tie", "tie", ("t",)),
            Choice("Right", right, ("ArrowRight", "b")),
        ]
    if scale == PASS_FAIL:
        return [Choice("Fail", 0, ("f", "ArrowLeft")), Choice("Pass", 1, ("p", "ArrowRight"))]
    return [Choice(str(value), value, (str(value % 10),)) for value in range(scale[0], scale[1] + 1)]
