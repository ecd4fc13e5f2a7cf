"""The API, one topic a module. Each has a `routes` function that builds its router."""
