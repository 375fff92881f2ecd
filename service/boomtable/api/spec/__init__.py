"""The OpenAPI spec, generated from the routes and their schemas."""
