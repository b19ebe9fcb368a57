"""The `%%trick` cell."""

import shlex
import sys
from typing import Any

from ._calls import Error
from ._proofs import Proof
from ._tricks import Trick


def trick(line: str, cell: str) -> Proof | None:
    """Proves the cell's text. The first line may have `--fair`, and settings such as `rounds=2`."""
    try:
        words = shlex.split(line)
        settings = [word.partition("=") for word in words if word != "--fair"]
        for name, sign, _ in settings:
            if not sign:
                raise Error(f"`{name}` is neither --fair nor a setting such as rounds=2")
        checked = Trick(cell).with_params(**{name: given for name, _, given in settings})
        for warning in checked.warnings:
            print(f"warning: {warning}", file=sys.stderr)
        return checked.prove(fair="--fair" in words)
    except (Error, ValueError) as mistake:
        # A traceback through this package would bury the line of the trick that is at fault.
        print(mistake, file=sys.stderr)
        return None


def load_ipython_extension(shell: Any) -> None:
    """For `%load_ext elmsley`, which importing Elmsley in a notebook does too."""
    shell.register_magic_function(trick, "cell")


def load_if_in_ipython() -> None:
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    if shell:
        load_ipython_extension(shell)
