"""Pictures of a board: SVG, PNG and PDF, which all paint one `scene`, and boards in text.

Each call takes no answer, one answer, or a sequence of answers. A sequence is drawn side by side,
with the lanes marked on which the answers differ. SVG and text need only the standard library.
"""

from bridges_sat.drawing.marks import Marks
from bridges_sat.drawing.pdf import pdf
from bridges_sat.drawing.png import png
from bridges_sat.drawing.style import Style
from bridges_sat.drawing.text import marked_text
from bridges_sat.drawing.vector import svg

__all__ = ["Marks", "Style", "marked_text", "pdf", "png", "svg"]
