"""Receiving and sending messages, and converting them to and from event content."""
