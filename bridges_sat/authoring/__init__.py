"""For authors: say why a puzzle fails, mend it, prove it right, and make new ones."""
