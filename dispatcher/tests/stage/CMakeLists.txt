# Tests of routing, layers and scenes.
