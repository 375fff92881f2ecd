"""HTTP: routes, schemas, credentials, errors and the OpenAPI spec."""
