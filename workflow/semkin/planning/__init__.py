"""A run's settings, resolved and checked before any job starts. Only the rules use this."""
