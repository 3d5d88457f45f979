"""One call, from its keywords to its result."""

import json
import os
import tempfile
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ._choices import names_given
from ._display import answer_text
from ._errors import CommandError, FairboundWarning, InputError
from ._lookup import find_command
from ._options import OPTIONS, WITH_REPORT
from ._process import Finished, run
from ._request import ADDED_COLUMNS, Request
from ._result import Result
from ._returning import rewritten_rows, rows_to_check
from ._spelling import in_python, snake_case

#: A gate's 1 and 3 are verdicts.
RESULT_STATUSES = (0, 1, 3)
BAD_INPUT_STATUS = 2
OWN_OUTPUTS = {"rows.csv": "result.data", "rule.json": "result"}


def call(command: str, keywords: Mapping[str, Any]) -> Result:
    with tempfile.TemporaryDirectory(prefix="fairbound-") as folder:
        request = Request(command, keywords, Path(folder))
        own = _add_own_outputs(request)
        finished = _run(request)
        if error := _input_error(finished, request.folder):
            if error.code == "unknown-column" and request.frames(*request.tables):
                # The message suggests the nearest names, and has seen only the columns that were sent.
                error = _input_error(_run(request, every_name=True), request.folder) or error
            raise error
        fields = _fields_of(request, finished)
        answer = _answer_of(request, finished)
        report, data = _report_of(request, fields), _data_of(request, fields)
    for name in own:
        fields.get("spec", {}).pop(name, None)
        if name in fields:
            fields[name] = None
    for code, message in _notices(fields, finished):
        warnings.warn(FairboundWarning(message, code), stacklevel=4)
    return Result(
        command,
        fields,
        finished.status,
        answer=answer,
        report=report,
        data=data,
        kind=type(request.frame) if request.frame else None,
        metric_names=names_given(OPTIONS["metric"], keywords.get("metric")),
    )


def _add_own_outputs(request: Request) -> set[str]:
    """Asks for the report and the rows in the temporary folder, where the user has not asked for them."""
    command, texts = request.command, request.texts
    picks_rows = "budget" in texts and (
        texts.keys() & {"id", "keep", "single_wave", "until_sure"} or request.spec_has("id")
    )
    files = {}
    if command in WITH_REPORT and command != "demo" and not request.spec_has("report"):
        files["report"] = "report.html"
    if picks_rows or (command in ADDED_COLUMNS and request.frame):
        files["out"] = "rows.csv"
    if command == "thresholds" and "rule" in texts:
        # The choice of rule is made only for a file, and `apply` reads it from the result.
        files["out"] = "rule.json"
    own = files.keys() - texts.keys()
    texts.update({name: [str(request.folder / files[name])] for name in own})
    return own


def _without_folder(text: str, folder: Path) -> str:
    """The temporary folder will be gone, so its files go by their names alone."""
    prefix = f"{folder}{os.sep}"
    return text.replace(json.dumps(prefix, ensure_ascii=False)[1:-1], "").replace(prefix, "")


def _run(request: Request, every_name: bool = False) -> Finished:
    words = [*find_command(), request.command, "--format=json", "--screen", *request.words(every_name)]
    try:
        return run(words, request.folder)
    except OSError as error:
        raise CommandError(f"Cannot run {words[0]}: {error.strerror}.") from error


def _input_error(finished: Finished, folder: Path) -> InputError | None:
    if finished.status != BAD_INPUT_STATUS:
        return None
    errors = _without_folder(finished.errors, folder)
    try:
        error = json.loads(errors.rstrip().rpartition("\n")[2])["error"]
    except ValueError:
        return InputError(errors.strip())
    option = error["option"] and snake_case(error["option"])
    return InputError(in_python(error), error["code"], option, error.get("parts", ()))


def _fields_of(request: Request, finished: Finished) -> dict[str, Any]:
    if finished.status in RESULT_STATUSES and finished.output.startswith("{"):
        fields = json.loads(_without_folder(finished.output, request.folder))
        return {key: value for key, value in fields.items() if key != "screen"}
    raise CommandError(
        f"fairbound {request.command} stopped with status {finished.status}.\n{finished.errors}".strip()
    )


def _name_for(path: Path) -> str:
    """What the caller knows a temporary file as: a keyword, an item of one, or a part of the result."""
    keyword, _, place = path.stem.partition("-")
    return OWN_OUTPUTS.get(path.name) or (f"{keyword}[{int(place) - 1}]" if place.isdigit() else keyword)


def _answer_of(request: Request, finished: Finished) -> str:
    names = {path: _name_for(path) for path in request.folder.iterdir()}
    output = finished.output
    for path, name in names.items():
        output = output.replace(json.dumps(str(path), ensure_ascii=False)[1:-1], name)
    return answer_text(json.loads(output)["screen"], names.values(), str(request.folder))


def _report_of(request: Request, fields: Mapping[str, Any]) -> str | None:
    named = request.texts.get("report", [None])[0] or fields.get("spec", fields.get("files", {})).get(
        "report"
    )
    if not named or not Path(named).is_file():
        return None
    written = Path(named).read_bytes().decode()
    report = _without_folder(written, request.folder)
    if report != written:
        Path(named).write_bytes(report.encode())
    return report


def _data_of(request: Request, fields: Mapping[str, Any]) -> Any:
    if "out" not in request.texts or not fields.get("out"):
        return None
    path = Path(request.texts["out"][0])
    if request.command == "plan":
        return rows_to_check(path, request.frame, fields)
    if request.command in ADDED_COLUMNS and request.frame:
        return rewritten_rows(
            path, request.frame, fields["column"], int if request.command == "apply" else float
        )
    return None


def _notices(fields: Mapping[str, Any], finished: Finished) -> list[tuple[str, str]]:
    notices = [*fields.get("warnings", []), *fields.get("caveats", [])]
    codes = {in_python(notice): notice["code"] for notice in notices}
    # This one is about the call, so the result does not hold it.
    codes.update(
        (line, "unused-spec") for line in finished.errors.splitlines() if "not use the spec's" in line
    )
    return [(code, message) for message, code in codes.items()]
