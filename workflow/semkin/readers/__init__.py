"""Readers of users' files: corpora, tables and other tools' word vectors."""
