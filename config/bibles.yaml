# A tree of 38 New Testaments, with no dictionary. See "A folder of Bibles" in docs/studies.md.
# The bundled lexicon knows eu, lv, sw and uk, and the words of all are induced from those.
languages:
  [acu, agr, ake, amu, cni, djk, bsn, eu, cjp, cak, kbh, chr, chq, cop, dik, ewe, gbi, gu, jac,
   quc, kab, lv, dop, mam, nhg, oji, que, rmn, jiv, sw, syc, shi, uk, ppk, usp, wal, wol, zul]
lexicon: induce
glottolog: glottolog-cldf
analyses: [atlas]
method: svd
glove:
  dimensions: 100
statistics:
  concepts: pairwise

corpus:
  unit: book
  stop_words: none
  path:
    acu: bible-corpus/bibles/Achuar-NT.xml
    agr: bible-corpus/bibles/Aguaruna-NT.xml
    ake: bible-corpus/bibles/Akawaio-NT.xml
    amu: bible-corpus/bibles/Amuzgo-NT.xml
    cni: bible-corpus/bibles/Ashaninka-NT.xml
    djk: bible-corpus/bibles/Aukan-NT.xml
    bsn: bible-corpus/bibles/Barasana-NT.xml
    eu: bible-corpus/bibles/Basque-NT.xml
    cjp: bible-corpus/bibles/Cabecar-NT.xml
    cak: bible-corpus/bibles/Cakchiquel-NT.xml
    kbh: bible-corpus/bibles/Camsa-NT.xml
    chr: bible-corpus/bibles/Cherokee-NT.xml
    chq: bible-corpus/bibles/Chinantec-NT.xml
    cop: bible-corpus/bibles/Coptic-NT.xml
    dik: bible-corpus/bibles/Dinka-NT.xml
    ewe: bible-corpus/bibles/Ewe-NT.xml
    gbi: bible-corpus/bibles/Galela-NT.xml
    gu: bible-corpus/bibles/Gujarati-NT.xml
    jac: bible-corpus/bibles/Jakalteko-NT.xml
    quc: bible-corpus/bibles/K'iche'-NT.xml
    kab: bible-corpus/bibles/Kabyle-NT.xml
    lv: bible-corpus/bibles/Latvian-NT.xml
    dop: bible-corpus/bibles/Lukpa-NT.xml
    mam: bible-corpus/bibles/Mam-NT.xml
    nhg: bible-corpus/bibles/Nahuatl-NT.xml
    oji: bible-corpus/bibles/Ojibwa-NT.xml
    que: bible-corpus/bibles/Quichua-NT.xml
    rmn: bible-corpus/bibles/Romani-NT.xml
    jiv: bible-corpus/bibles/Shuar-NT.xml
    sw: bible-corpus/bibles/Swahili-NT.xml
    syc: bible-corpus/bibles/Syriac-NT.xml
    shi: bible-corpus/bibles/Tachelhit-NT.xml
    uk: bible-corpus/bibles/Ukranian-NT.xml
    ppk: bible-corpus/bibles/Uma-NT.xml
    usp: bible-corpus/bibles/Uspanteco-NT.xml
    wal: bible-corpus/bibles/Wolaytta-NT.xml
    wol: bible-corpus/bibles/Wolof-NT.xml
    zul: bible-corpus/bibles/Zulu-NT.xml
