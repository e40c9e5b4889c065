"""A loaded judge: programs and voting turned into results."""
