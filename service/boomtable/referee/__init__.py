"""The use cases: what the API asks for, done with the rules and the store."""
