"""Document alignment: find which documents of two collections belong together, unsupervised.

`prepared` cleans each collection, `cosines` compares documents, and `ranking` picks one-to-one
pairs. `self_training` repeats that with a `glossary` learnt from the pairs. `pairs` runs it all.
"""
