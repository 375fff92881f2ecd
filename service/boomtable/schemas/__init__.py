"""The one set of schemas, which read requests, write answers and make the spec."""
