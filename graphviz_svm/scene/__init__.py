"""The frozen scene, its edits, and the files that it comes from. No Qt."""
