"""Files, tables, logging and compilation. Nothing here decides a result."""
