"""The doors through which checks reach an implementation. Every module here is loaded."""
