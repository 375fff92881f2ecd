"""Games: creating them, coming to them, playing them and looking back on them."""
