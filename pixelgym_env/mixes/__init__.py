"""Choosing tasks: names with weights, levels of difficulty, and the file that holds a mix."""
