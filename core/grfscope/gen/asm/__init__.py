"""The final assembly that every driver can dump: its reader, and the run that it records."""
