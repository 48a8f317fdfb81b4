- id: lexsub
  name: lexsub
  description: List hard words, with simpler ones
  entry: lexsub check
  language: python
  files: (?i)\.(md|markdown|mdx|qmd|rmd|rst|rest|tex|ltx|txt)$
  exclude: (^|/)(CMakeLists|robots|(requirements|constraints)[^/]*)\.txt$
  # Each process loads its own copy of the models.
  require_serial: true
