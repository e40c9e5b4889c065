"""What judge programs import."""
