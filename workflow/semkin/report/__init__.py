"""The page, the LaTeX tables, the figures' files and the terminal's summary, for any analyses."""
