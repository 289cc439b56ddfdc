"""The shell: the tabs' menus, opening and saving, presentation and help."""
