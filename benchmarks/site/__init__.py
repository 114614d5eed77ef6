"""The static site's size, speed and reading of pictures: `python -m benchmarks.site`."""
