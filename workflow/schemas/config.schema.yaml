$schema: https://json-schema.org/draft/2020-12/schema
description: The settings of a semkin run.
type: object
additionalProperties: false
properties:
  languages:
    description: Give two or more language codes, such as [en, pt-BR].
    type: array
    minItems: 1
    maxItems: 300
    uniqueItems: true
    items: &language
      type: string
      pattern: ^[a-z]{2,3}(-[A-Za-z0-9]+)*$
  seed:
    description: It seeds training and every resampling.
    type: integer
    minimum: 0
    maximum: 4294967295
  analyses:
    description: Give a list of the targets that a run makes and its report shows.
    type: [array, "null"]
    items:
      enum: [similarity, tests, differences, measures, atlas, floor, ceiling, equal_size, curve,
             spread, controls, method, ratings, models, vectors, retrieval, lstm, align, lexicon,
             change]
  check_languages:
    description: Give false to accept text that seems to be in another language than its code.
    type: boolean
  corpus:
    description: Where the text comes from, and how it is split into words.
    type: object
    additionalProperties: false
    properties:
      source:
        description: Where the text comes from.
        enum: [sample, files, wikipedia]
      path: &files
        description: Give a file, folder or glob with {language} in it, or a map by language.
        type: [string, object, "null"]
        files: true # A variety does not fall back on its base language's.
        propertyNames: *language
        additionalProperties: {type: string, minLength: 1}
      metadata:
        description: Give a table with a row for each file or record, or a map of those by language.
        type: [string, object, "null"]
        propertyNames: *language
        additionalProperties: {type: [string, "null"]}
      select:
        description: 'For each language, give the values that fields of its texts must have, as in
          {en-early: {year: {from: 1840, to: 1879}, genre: [novel]}}.'
        type: [object, "null"]
        files: true
        propertyNames: *language
        additionalProperties:
          type: object
          additionalProperties: {additionalProperties: {}} # A value, a list or a range.
      unit:
        description: Give the field whose values count as independent texts, or a map by language.
        type: [string, object, "null"]
        propertyNames: *language
        additionalProperties: {type: [string, "null"]}
      extractor:
        description: The program that turns dumps into text.
        enum: [semkin, wikiextractor]
      stop_words:
        description: Give semkin, nltk, none or a path, or a map of those by language.
        type: [string, object, "null"]
        default: semkin
        propertyNames: *language
        additionalProperties: {type: [string, "null"]}
      tokenized:
        description: Give true for text that is already split into words, or a map by language.
        type: [boolean, object]
        default: false
        propertyNames: *language
        additionalProperties: {type: boolean}
      lemmas:
        description: Give true to count dictionary forms, or a map by language.
        type: [boolean, object]
        default: true
        propertyNames: *language
        additionalProperties: {type: boolean}
      forms:
        description: Give the path of a table of forms and their words, or a map by language.
        type: [string, object, "null"]
        propertyNames: *language
        additionalProperties: {type: [string, "null"]}
      wrapped:
        description: Give true if a document runs on to an empty line, false if each line is one,
          null to tell it from the text, or a map by language.
        type: [boolean, object, "null"]
        propertyNames: *language
        additionalProperties: {type: [boolean, "null"]}
      max_tokens:
        description: Only this many of each corpus's first words are used.
        type: [integer, "null"]
        minimum: 1
  wikipedia:
    description: Which dumps are downloaded, and from where.
    type: object
    additionalProperties: false
    properties:
      contact:
        description: Give your own e-mail address or web page.
        type: [string, "null"]
      base_url:
        description: Give the root of the dumps site or of a mirror.
        type: string
        pattern: ^https?://
      api_url:
        description: Give the address of a wiki's api.php, with {language} in it.
        type: string
        pattern: ^https?://
      layout:
        description: Content File Exports, or the legacy dumps.
        enum: [exports, legacy]
      date:
        description: Give latest, or a run's date as YYYY-MM-DD.
        type: string
        pattern: ^(latest|\d{4}-?\d\d-?\d\d)$
      max_parts:
        description: Only this many of each dump's first files are used.
        type: [integer, "null"]
        minimum: 1
      connections:
        description: Downloads at once. Wikimedia's own site never gets more than 3.
        type: integer
        minimum: 1
        maximum: 64
  vectors:
    description: Give a path or address with {language} in it, or a map of those by language.
    type: [string, object, "null"]
    files: true
    propertyNames: *language
    additionalProperties: {type: [string, "null"]}
  counts:
    description: Give the path of a file of words and their counts, with {language} in it, or order
      for vectors that are in order of frequency, or a map of those by language.
    type: [string, object, "null"]
    files: true
    propertyNames: *language
    additionalProperties: {type: [string, "null"]}
  method:
    description: How vectors are made from the counts.
    enum: [glove, svd]
  ratings:
    description: Give the path of a table of rated word pairs, which may hold {language}, a list of
      such paths, or a map of those by language.
    type: [string, array, object, "null"]
    items: {type: string}
    propertyNames: *language
    additionalProperties: {type: [string, array, "null"], items: {type: string}}
  models:
    description: "Give each model a label of letters, digits, - and _, and its name on Hugging Face
      or its folder, as in {mbert: {name: google-bert/bert-base-multilingual-cased, layers: [0, 8]}}."
    type: [object, "null"]
    additionalProperties:
      type: [object, string]
      required: [name]
      additionalProperties: false
      properties:
        name: {type: string, minLength: 1}
        revision: {type: string}
        layers: {type: [array, "null"], minItems: 1, items: {type: integer, minimum: 0}}
        device: {enum: [cpu, cuda]}
  groups:
    description: "Give lists of languages by name, such as {romance: [fr, it, es]}."
    type: [object, "null"]
    additionalProperties: {type: array, minItems: 1, uniqueItems: true, items: *language}
  glottolog:
    description: Give the folder of Glottolog's CLDF release.
    type: [string, "null"]
  lexicon:
    description: Give the path of a table with a column per language, induce to find the
      words in parallel text, or null for ours.
    type: [string, "null"]
  glove:
    description: How word vectors are trained.
    type: object
    additionalProperties: false
    properties:
      engine:
        description: The program that trains the vectors.
        enum: [semkin, glove-python]
      device:
        description: Where semkin's own trainer runs.
        enum: [cpu, cuda]
      dimensions:
        description: The length of a word vector.
        type: integer
        minimum: 3
        maximum: 4096
      epochs:
        description: Passes over the co-occurrence counts.
        type: integer
        minimum: 1
        maximum: 100000
      window:
        description: Words on each side that count as context.
        type: integer
        minimum: 1
        maximum: 1000
      x_max:
        description: The count from which a cell has its full weight.
        type: number
        exclusiveMinimum: 0
        maximum: 1000000000
      learning_rate:
        description: Stanford's eta.
        type: number
        exclusiveMinimum: 0
        maximum: 1000
      min_count:
        description: Give the fewest occurrences that earn a word a vector, or a map by language.
        type: [integer, object]
        minimum: 1
        default: 5
        propertyNames: *language
        additionalProperties: {type: integer, minimum: 1}
      vocabulary_size:
        description: Every language keeps this many words, whatever min_count is.
        type: [integer, "null"]
        minimum: 2
  statistics:
    description: How pairs of languages are scored.
    type: object
    additionalProperties: false
    properties:
      distance:
        description: The distance between two words of one language.
        enum: [correlation, cosine]
      draws:
        description: The number of subsamples, and of draws in each test.
        type: integer
        minimum: 2
        maximum: 100000
      fraction:
        description: The share of the concepts in a subsample, such as 0.8.
        type: number
        exclusiveMinimum: 0
        exclusiveMaximum: 1
      concepts:
        description: Those common to all the languages, or each pair's own.
        enum: [common, pairwise]
      texts:
        description: Give false for intervals that hold for these texts only, with no refits.
        type: boolean
  controls:
    description: The controls that train again.
    type: object
    additionalProperties: false
    properties:
      sizes:
        description: The points on the curve of corpus size, each half the next.
        type: integer
        minimum: 2
        maximum: 20
      seeds:
        description: The number of seeds, the run's own included.
        type: integer
        minimum: 2
        maximum: 100
      sets:
        description: The number of disjoint sets of documents.
        type: integer
        minimum: 2
        maximum: 100
  change:
    description: How the periods or varieties of one language are compared, word by word.
    type: object
    additionalProperties: false
    properties:
      min_count:
        description: The uses that a word needs in a period.
        type: integer
        minimum: 3
  atlas:
    description: What the languages' scores are set against.
    type: object
    additionalProperties: false
    properties:
      distances:
        description: Give the path of a matrix of distances, or a map of paths by name.
        type: [string, object, "null"]
        additionalProperties: {type: string, minLength: 1}
  figures:
    description: How figures and the report look.
    type: object
    additionalProperties: false
    properties:
      width:
        description: Give a width in inches.
        type: [number, "null"]
        minimum: 2
        maximum: 50
      order:
        description: Give a list of languages.
        type: [array, "null"]
        uniqueItems: true
        items: *language
      names:
        description: "Give a name for each language, such as {en: English}."
        type: [object, "null"]
        propertyNames: *language
        additionalProperties: {type: string, minLength: 1, maxLength: 60}
      examples:
        description: Give a number of lines for each word, from 0 to 20.
        type: integer
        minimum: 0
        maximum: 20
  documents:
    description: Finding and classifying texts across languages.
    type: object
    additionalProperties: false
    properties:
      path: *files
      titles:
        description: Give the path of a list of articles in the first language.
        type: [string, "null"]
      links:
        <<: *files
        description: Give wikidata, langlinks, or the path of each language's SQL table.
      align:
        description: Give true to take the pairs that the target align finds as the topics.
        type: boolean
      false_share:
        description: The share of false pairs that align accepts, such as 0.05.
        type: [number, "null"]
        exclusiveMinimum: 0
        maximum: 1
      max_topics:
        description: The most topics that are taken from dumps.
        type: integer
        minimum: 5
      stemmer:
        description: Give snowball, none or an algorithm's name, or a map of those by language.
        type: [string, object, "null"]
        default: snowball
        propertyNames: *language
        additionalProperties: {type: [string, "null"]}
      test_fraction:
        description: The share of the topics that is held out from all fitting, such as 0.3.
        type: number
        exclusiveMinimum: 0
        exclusiveMaximum: 1
      splits:
        description: How many times the topics are split.
        type: integer
        minimum: 1
        maximum: 1000
      encoder:
        description: Give a sentence encoder's name on Hugging Face, or its folder.
        type: [string, "null"]
      encoder_revision:
        description: Give the encoder's branch, tag or commit on Hugging Face.
        type: [string, "null"]
      encoder_prompt:
        description: "Give the text to put before all that the encoder reads, such as 'query: ', or
          auto for the model's own."
        type: string
        verbatim: true # Its spaces count.
      meanings:
        description: The number of clusters of words in the paper's method.
        type: integer
        minimum: 2
        maximum: 10000
      queries: *files
      example:
        description: The topic whose documents the paper's tables show.
        type: [string, "null"]
      lstm_topics:
        description: The most topics that the LSTM tells apart.
        type: integer
        minimum: 2
        maximum: 2048
      lstm_epochs:
        description: The LSTM's passes over its examples.
        type: integer
        minimum: 1
  jobs:
    description: How work is split. No result depends on these.
    type: object
    additionalProperties: false
    properties:
      part_mb:
        description: Corpus files go to one tokenising job until it has this many megabytes.
        type: number
        exclusiveMinimum: 0
      count_tokens:
        description: A corpus gets one counting job for this many words.
        type: integer
        minimum: 1
      count_memory_mb:
        description: The megabytes of the corpus that a counting job holds at once.
        type: integer
        minimum: 1
