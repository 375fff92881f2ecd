# The recommended rules, with every warning an error.
extends:
  - recommended-strict
rules:
  # The project names no licence, so its spec cannot.
  info-license: off
