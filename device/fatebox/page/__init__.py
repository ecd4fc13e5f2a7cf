"""The web page and the JSON API. Only `server` and what it imports need FastAPI."""
