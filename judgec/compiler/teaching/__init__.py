"""Compiling against labelled rows: programs are written from their mistakes, and kept if they help on other rows."""
