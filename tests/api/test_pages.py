"""The pages for people, and the files that each game brings to them."""

import pytest


@pytest.mark.parametrize("path", ["/", "/play", "/play/", "/docs", "/docs/"])
def test_a_page_is_served_under_its_policy(api, path):
    page = api.http.get(path)
    assert (page.status_code, page.headers["Content-Type"]) == (200, "text/html; charset=utf-8")
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self'")


def test_a_drawing_is_served_from_the_folder_of_its_game(api):
    script = api.http.get("/play/games/boink/table.js")
    assert script.headers["Content-Type"].startswith("text/javascript")
    assert "Boink" in script.text


@pytest.mark.parametrize("path", ["snap/table.js", "boink/missing.js", "boink/%2e%2e/__init__.py"])
def test_nothing_else_is_served_from_there(api, path):
    assert api.http.get(f"/play/games/{path}").status_code == 404
