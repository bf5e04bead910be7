"""The templates of Mail, Files and Sheets that need a second application, by family.

They stand above those three folders, which therefore need not import each other.
"""
