"""Characters and foes that are saved apart from any campaign, and those that a game has ready."""
