"""Readers of other tools' vector files."""
