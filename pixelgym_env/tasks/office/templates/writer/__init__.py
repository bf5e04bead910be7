"""The templates of the family `writer`."""
