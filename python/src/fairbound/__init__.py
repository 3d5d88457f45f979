"""Audit a model for gaps between groups, from a DataFrame.

Each function runs the `fairbound` command of the same name, and returns its result:

    result = fairbound.audit(loans, group="sex", prediction="approved", label="repaid")
    print(result)
    result.by_group
"""

from . import _commands
from ._commands import *  # noqa: F403
from ._errors import CommandError, FairboundError, FairboundWarning, InputError
from ._options import VERSION
from ._record import Record
from ._result import Result

__version__ = VERSION
__all__ = ["CommandError", "FairboundError", "FairboundWarning", "InputError", "Record", "Result"]
__all__ += _commands.__all__
