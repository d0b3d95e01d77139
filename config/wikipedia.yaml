# The settings of Şenel et al. (2017), on whole Wikipedias. See docs/wikipedia.md.
languages: [en, fr, de, it, es]

# Wikipedias differ in size, and size alone moves the scores.
analyses: [atlas, differences, measures, equal_size]

corpus:
  source: wikipedia
  stop_words: nltk
  lemmas: false

wikipedia:
  contact: null # Required: your own e-mail address or web page.
  # max_parts: 1 # For a trial.

# Refitting without some of the articles takes about twice as long as training. To skip it:
# statistics: {texts: false}

glove:
  dimensions: 300
  epochs: 50
  window: 15
  x_max: 100
  min_count: {en: 50, fr: 17, de: 52, it: 12, es: 15}
