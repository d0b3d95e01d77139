"""Stand-ins for drawing, which is half of a small run, in tests that look at no figure.

A sketch is a hash of all that the figure is drawn from, so a stale one still shows.
"""

from pathlib import Path

from semkin.io.files import text_digest


def draw(figure, data, look):
    return text_digest(repr([figure.name, data, look]))


def save_drawing(digest, paths):
    for path in paths:
        Path(path).write_text(f'<svg width="1pt"><desc>{digest}</desc></svg>')
