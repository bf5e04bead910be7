"""The suite `hard`: long jobs in the office, each across three or more applications."""
