"""In the place of `PIL`. reportlab imports this name, but uses it only for photos in a PDF."""

Image = None
