"""Commands of play that work in every game, and the parts that the games build their own from."""
