# The SDL2 example.
