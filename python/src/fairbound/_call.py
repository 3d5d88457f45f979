"""One call, from its keywords to its result."""

import json
import os
import tempfile
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ._errors import CommandError, FairboundWarning, InputError
from ._options import WITH_REPORT
from ._process import Finished, find_command, run
from ._request import ADDED_COLUMNS, Request
from ._result import Result
from ._returning import rewritten_rows, rows_to_check
from ._spelling import in_python, snake_case

#: A gate's 1 and 3 are verdicts.
RESULT_STATUSES = (0, 1, 3)
BAD_INPUT_STATUS = 2


def call(command: str, keywords: Mapping[str, Any]) -> Result:
    with tempfile.TemporaryDirectory(prefix="fairbound-") as folder:
        request = Request(command, keywords, Path(folder))
        own = _add_own_outputs(request)
        finished = _run(request)
        if error := _input_error(finished):
            if error.code == "unknown-column" and request.frames(*request.tables):
                # The message suggests the nearest names, and has seen only the columns that were sent.
                error = _input_error(_run(request, every_name=True)) or error
            raise error
        fields = _fields_of(command, finished)
        report, data = _report_of(request, fields), _data_of(request, fields)
    for name in own:
        fields.get("spec", {}).pop(name, None)
        if name in fields:
            fields[name] = None
    for code, message in _notices(fields, finished):
        warnings.warn(FairboundWarning(message, code), stacklevel=4)
    return Result(
        command, fields, finished.status, report, data, type(request.frame) if request.frame else None
    )


def _add_own_outputs(request: Request) -> set[str]:
    """Asks for the report and the rows in the temporary folder, where the user has not asked for them."""
    command, texts = request.command, request.texts
    picks_rows = "budget" in texts and (
        texts.keys() & {"id", "keep", "single_wave"} or request.spec_has("id")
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
    words = [*find_command(), request.command, "--format=json", *request.words(every_name)]
    try:
        status, output, errors = run(words, request.folder)
    except OSError as error:
        raise CommandError(f"Cannot run {words[0]}: {error.strerror}.") from error
    return Finished(status, _without_folder(output, request.folder), _without_folder(errors, request.folder))


def _input_error(finished: Finished) -> InputError | None:
    if finished.status != BAD_INPUT_STATUS:
        return None
    try:
        error = json.loads(finished.errors.rstrip().rpartition("\n")[2])["error"]
    except ValueError:
        return InputError(finished.errors.strip())
    option = error["option"] and snake_case(error["option"])
    return InputError(in_python(error), error["code"], option, error.get("parts", ()))


def _fields_of(command: str, finished: Finished) -> dict[str, Any]:
    if finished.status in RESULT_STATUSES and finished.output.startswith("{"):
        return dict(json.loads(finished.output))
    raise CommandError(
        f"fairbound {command} stopped with status {finished.status}.\n{finished.errors}".strip()
    )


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
