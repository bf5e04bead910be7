"""The page that `report` and `compare` write: its data, and in `assets/` its markup and code."""
