"""The vocabulary, the text parser, the SymPy bridge and printing."""
