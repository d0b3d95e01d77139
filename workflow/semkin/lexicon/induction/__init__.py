"""Read a lexicon off parallel text, starting from the languages that the bundled one knows."""
