"""What keeps programs and stored turns of earlier releases working."""
