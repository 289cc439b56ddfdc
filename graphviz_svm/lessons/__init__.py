"""The `.svmlesson` file, its goals, and the player. A lesson is data: nothing in it is run."""
