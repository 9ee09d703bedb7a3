"""Speed, memory and accuracy figures. Run them with `make bench`."""
