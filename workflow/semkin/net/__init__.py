"""Resumable downloads, through an HTTP client that follows Wikimedia's rules for robots."""
