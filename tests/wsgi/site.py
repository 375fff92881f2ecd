"""A site of somebody's own, with Boomtable mounted in it as docs/flask.md shows."""

from flask import Flask
from werkzeug.middleware.dispatcher import DispatcherMiddleware

import boomtable

app = Flask(__name__)
app.add_url_rule("/", "home", lambda: "A site of my own")
app.wsgi_app = DispatcherMiddleware(app.wsgi_app, {"/cards": boomtable.create_app()})
