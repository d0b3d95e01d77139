# The defaults. Your own file, given with --configfile, holds only what differs.
# config/README.md describes every setting.
languages: [en, fr, de, it, es]
seed: 1
analyses: null
check_languages: true

corpus:
  source: sample
  path: null
  metadata: null
  select: null
  unit: null
  extractor: semkin
  stop_words: semkin
  tokenized: false
  lemmas: true
  forms: null
  wrapped: null
  max_tokens: null

wikipedia:
  contact: null
  base_url: https://dumps.wikimedia.org
  api_url: https://{language}.wikipedia.org/w/api.php
  layout: exports
  date: latest
  max_parts: null
  connections: 3

vectors: null
counts: null
method: glove
ratings: null
models: null
lexicon: null
groups: null
glottolog: null

glove:
  engine: semkin
  device: cpu
  dimensions: 300
  epochs: 50
  window: 15
  x_max: 100
  learning_rate: 0.05
  min_count: 5
  vocabulary_size: null

statistics:
  distance: correlation
  draws: 1000
  fraction: 0.8
  concepts: common
  texts: true

controls:
  sizes: 4
  seeds: 3
  sets: 3

change:
  min_count: 25

atlas:
  distances: null

figures:
  width: null
  order: null
  names: null
  examples: 0

documents:
  path: null
  titles: null
  links: null
  align: false
  false_share: null
  max_topics: 100000
  stemmer: snowball
  test_fraction: 0.3
  splits: 5
  encoder: null
  encoder_revision: null
  encoder_prompt: auto
  meanings: 50
  queries: null
  example: null
  lstm_topics: 13
  lstm_epochs: 10

jobs:
  part_mb: 128
  count_tokens: 200000000
  count_memory_mb: 2048
