"""The `.svmlesson` file, which `resources/manual/writing-lessons.md` documents. It is data: nothing in it is run."""
