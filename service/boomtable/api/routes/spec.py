"""The OpenAPI spec, in its two forms."""

from flask import Blueprint, Response, current_app, request

from boomtable.api.spec.document import SpecifiedApi

routes = Blueprint("spec", __name__)


@routes.get("/openapi.json")
def spec() -> Response:
    api: SpecifiedApi = current_app.extensions["api"]
    return Response(api.document(request.script_root or "/"), mimetype="application/json")


@routes.get("/openapi-flat.json")
def flat_spec() -> Response:
    api: SpecifiedApi = current_app.extensions["api"]
    return Response(api.flat_document(request.script_root), mimetype="application/json")
