"""The sport itself: values and pure calculations, with no input or output."""
