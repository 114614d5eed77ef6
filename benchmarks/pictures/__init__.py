"""How many boards are read exactly from pictures. docs/pictures.md has the method."""
