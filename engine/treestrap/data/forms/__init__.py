"""What the questionnaire says of the columns: an XLSForm or a REDCap dictionary."""
