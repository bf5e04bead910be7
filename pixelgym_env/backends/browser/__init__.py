"""Someone else's web pages in Chromium: confined, and worked only by the mouse and the keyboard."""
