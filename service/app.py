"""The Flask application's factory."""

from collections.abc import Callable
from functools import cache
from typing import Any

from flask import Flask, Response
from werkzeug.middleware.proxy_fix import ProxyFix

from service.api import cors, observing, present, problems, routes
from service.api.quotas import Quotas
from service.api.routes import pages
from service.api.spec.document import SpecifiedApi
from service.config import Settings
from service.referee.referee import Referee


class _App(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view is a coroutine, so Flask need not ask that of every wrapper on every request."""
        return func


def create_app(referee: Referee) -> Flask:
    settings = referee.settings
    app = _App(__name__, static_folder=None)
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    app.extensions |= {"referee": referee, "quotas": Quotas(settings)}
    referee.courier.present = present.delivery

    api = SpecifiedApi(app)
    for blueprint in routes.ALL:
        api.register_blueprint(blueprint)
    app.register_blueprint(pages.routes)
    document = cache(api.document)
    app.add_url_rule("/openapi.json", "spec", lambda: Response(document(), mimetype="application/json"))

    problems.install(app)
    observing.install(app)
    cors.install(app, settings.cors_origins)
    if settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=settings.trusted_proxies, x_proto=0)  # type: ignore[method-assign]
    return app


def openapi_document() -> bytes:
    """The spec as it is served, made without a database."""
    app = create_app(Referee(Settings(), "postgresql://"))
    return app.test_client().get("/openapi.json").get_data()
