"""The `bridges-sat` command. `commands/` has a file for each subcommand."""

import gc
import os
import sys


def main() -> None:
    gc.set_threshold(50_000)  # imports make many objects and no garbage, so collect less often
    try:
        from bridges_sat.cli.app import run_app

        code = run_app(sys.argv[1:])
        try:
            sys.stdout.flush()
        except OSError:  # which `run_app` has met and reported
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    except KeyboardInterrupt:
        code = 130
    except BrokenPipeError:
        # The reader has gone. Keep Python's last flush quiet, and exit as SIGPIPE would have.
        for descriptor in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        code = 141
    except Exception as fault:
        # Python would exit with 1, which a script would take for a verdict.
        sys.excepthook(type(fault), fault, fault.__traceback__)
        code = 70
    gc.freeze()  # skip the collection at exit, which shows on a small puzzle
    sys.exit(code)
