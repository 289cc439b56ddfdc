"""This package is the main window around the views: its menus, opening and saving, presentation and help."""
