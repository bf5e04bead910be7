"""Writer: a word processor over the drive's docx files."""
