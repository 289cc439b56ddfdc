"""Scene files and data tables. Nothing here knows of Qt."""
