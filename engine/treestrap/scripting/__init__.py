"""From the options of a script to a study, for both Python and the command line."""
