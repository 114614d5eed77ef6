# The public names, each written once. `__init__.py` reads this file to load them on first use.

from .api import solutions as solutions, solve as solve, verify as verify
from .audit import Audit as Audit, audit_certificate as audit_certificate
from .batches import batch as batch
from .certificates import Certificate as Certificate, certify as certify
from .counting import count as count, sample as sample
from .deduce.steps import LaneBounds as LaneBounds, Level as Level, Step as Step
from .diagnosis import (
    Change as Change,
    Diagnosis as Diagnosis,
    Misprint as Misprint,
    OpenLane as OpenLane,
    OtherRules as OtherRules,
    Slip as Slip,
    diagnose as diagnose,
)
from .editorial import (
    Advice as Advice,
    Review as Review,
    review as review,
    review_report as review_report,
)
from .generator import GenerationError as GenerationError, generate as generate
from .model.checker import Mistake as Mistake
from .model.errors import MissingExtra as MissingExtra, PuzzleError as PuzzleError
from .model.puzzle import Island as Island, Puzzle as Puzzle, Rules as Rules
from .model.result import (
    Count as Count,
    Result as Result,
    Round as Round,
    Stats as Stats,
    Status as Status,
)
from .model.solution import Answer as Answer, Bridge as Bridge, Solution as Solution
from .play.check import Check as Check, Standing as Standing, check as check
from .play.coaching import (
    Explanation as Explanation,
    Grade as Grade,
    explain as explain,
    grade as grade,
    hint as hint,
)
from .publish.book import BookRefused as BookRefused, book as book
from .puzzle_io import (
    ReadingWarning as ReadingWarning,
    load as load,
    parse as parse,
    parse_answer as parse_answer,
    write as write,
)
from .repair import Edit as Edit, Fix as Fix, fix as fix
from .rows import Bridges as Bridges
from .sat.formula import Formula as Formula, encode as encode
