"""The parts of exporting that need no Qt: what can be asked for, tables, scripts and animations."""
