"""Programs that the build runs with the installers’ own Python."""
