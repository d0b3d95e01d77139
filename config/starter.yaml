# Only what differs from the defaults goes here. `semkin init all.yaml --preset config` lists them.
languages: [en, fr, de, it, es]
seed: 1

# Your own text, in place of the sample: a file, folder or glob of text, JSON Lines or dumps.
# corpus:
#   path: text/{language}.txt

# Ready-made vectors. These languages skip training.
# vectors:
#   en: cc.en.300.vec.gz

# Your own words, in place of the bundled lexicon: a table with a column for each language.
# lexicon: my-words.tsv

# Texts on the same topics, for retrieval: JSON Lines with the fields topic and text.
# documents:
#   path: aligned/{language}.jsonl

# On small corpora, svd finds true differences more often than glove, which the paper uses.
method: svd

# Smaller values make a quicker trial.
glove:
  dimensions: 300
statistics:
  draws: 1000
