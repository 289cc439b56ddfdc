"""This package reads `.svmlesson` files, checks their goals and plays them. A lesson is data: nothing in it is run."""
