# The recommended rules, with every warning an error.
extends:
  - recommended-strict
rules:
  # The project names no licence, so its spec cannot.
  info-license: off
apis:
  main:
    root: openapi.json
  flat:
    root: openapi-flat.json
    rules:
      # A value of any type must say that it may be null, or Kotlin and C# refuse one that is.
      nullable-type-sibling: off
      # Streams and webhooks have models that no operation can refer to.
      no-unused-components: off
