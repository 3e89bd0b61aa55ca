"""The edge between Discord and the game: interactions in, messages out."""
