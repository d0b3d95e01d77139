# An atlas of 21 of the sample's languages. See "Many languages" in docs/studies.md.
languages: [en, de, fr, it, es, pt, ro, ru, uk, pl, fa, hi, bn, tr, ar, sw, id, tl, vi, zh, ja]
# Korean (ko) can be added once its extra is installed.
# Second translations can be added as varieties: en-KJV, fr-Ostervald and de-Schlachter.
analyses: [atlas]

# Few concepts have a vector in all of them, so each pair is scored on those that it has.
statistics:
  concepts: pairwise

groups:
  Germanic: [en, de]
  Romance: [fr, it, es, pt, ro]
  Slavic: [ru, uk, pl]
