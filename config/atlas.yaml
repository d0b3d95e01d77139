# An atlas of the sample's twelve languages. See docs/atlas.md.
languages: [en, de, fr, it, es, pt, ro, ru, uk, pl, tr, id]

# Polish and Ukrainian have no stop list, and languages must be treated alike.
corpus:
  stop_words: none

# Inflection makes dictionary forms rare, so fewer occurrences earn a vector.
glove:
  min_count: 3

documents:
  stemmer: {uk: none}

groups:
  Germanic: [en, de]
  Romance: [fr, it, es, pt, ro]
  Slavic: [ru, uk, pl]
