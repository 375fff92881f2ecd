"""The games that come with Boomtable. Each is one folder, found by its entry point as any other game is."""
