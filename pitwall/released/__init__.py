"""What keeps programs and stored turns of earlier releases working. New code has no use for it."""
