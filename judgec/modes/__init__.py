"""Ways of judging and learning that go beyond running programs."""
