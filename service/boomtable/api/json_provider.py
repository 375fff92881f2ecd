"""Flask's `jsonify`, by msgspec."""

from typing import Any

import msgspec
from flask import Response
from flask.json.provider import DefaultJSONProvider


class JsonProvider(DefaultJSONProvider):
    def response(self, *args: Any, **kwargs: Any) -> Response:
        data = args[0] if len(args) == 1 else args or kwargs
        return Response(msgspec.json.encode(data, enc_hook=self.default), content_type="application/json")
