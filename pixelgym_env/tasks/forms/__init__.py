"""Turns a JSON Schema into an office family, in which a document is copied into a form."""
