"""The Flask application's factory."""

from functools import cache

from flask import Flask, Response
from werkzeug.middleware.proxy_fix import ProxyFix

from boomtable import serializers
from boomtable.api import routes
from boomtable.api.application import Application
from boomtable.api.routes import pages
from boomtable.api.spec.document import SpecifiedApi
from boomtable.config import Settings
from boomtable.runtime import Referee


def create_app(referee: Referee) -> Flask:
    app = Application(referee)
    referee.dispatcher.present = serializers.delivery

    api = SpecifiedApi(app)
    for blueprint in routes.ALL:
        api.register_blueprint(blueprint)
    app.register_blueprint(pages.routes)
    document = cache(api.document)
    app.add_url_rule("/openapi.json", "spec", lambda: Response(document(), mimetype="application/json"))

    if proxies := referee.settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=0)  # type: ignore[method-assign]
    return app


def openapi_document() -> bytes:
    """The spec as it is served, made without a database."""
    app = create_app(Referee(Settings(), "postgresql://"))
    return app.test_client().get("/openapi.json").get_data()
