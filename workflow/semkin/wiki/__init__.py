"""Wikipedia's dumps: `runs` finds and fetches them, and `dump` reads their articles as prose.

`wikitext` removes the markup, through the passes `tags`, `brackets`, `templates` and `lines`.
"""
