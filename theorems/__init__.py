"""What is claimed, and why it is true. Each file here is one theorem."""
