"""After the game: the story as Markdown, JSON or CSV, and whether the dice look fair."""
