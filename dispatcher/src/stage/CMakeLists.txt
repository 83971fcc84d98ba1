# Routing, layers and scenes.
