"""The view Bounds: what the stability paper promises for the scene's n, λ and K."""
