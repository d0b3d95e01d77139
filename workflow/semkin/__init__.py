"""Measure how alike languages are in meaning."""

__version__ = "0.4.0"
